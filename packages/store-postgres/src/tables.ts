/** The tables of formats 1 and 2. Never edit them: a change is a new format, with a migration. */
export const tablesIn = (schema: string): string => `
  CREATE TABLE ${schema}.record (id text NOT NULL, version integer NOT NULL, head bigint NOT NULL);
  INSERT INTO ${schema}.record VALUES (left(md5(gen_random_uuid()::text), 16), 0, 0);

  CREATE TABLE ${schema}.runs (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    ref text COLLATE "C" NOT NULL,
    workflow text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    position integer NOT NULL,
    status text NOT NULL,
    due_at double precision,
    summary text NOT NULL
  );
  CREATE UNIQUE INDEX runs_by_ref ON ${schema}.runs (lower(ref));
  CREATE INDEX runs_by_workflow ON ${schema}.runs (workflow, number);
  CREATE INDEX runs_by_id ON ${schema}.runs (id);
  CREATE INDEX runs_by_status ON ${schema}.runs (status);
  CREATE INDEX runs_by_due ON ${schema}.runs (due_at) WHERE due_at IS NOT NULL;

  CREATE TABLE ${schema}.entries (
    ref text COLLATE "C" NOT NULL,
    position integer NOT NULL,
    workflow text COLLATE "C" NOT NULL,
    -- Only on an entry that gives an inbox item.
    seq bigint,
    -- Also in the inbox of all runs. Settled when appended, so nothing appears behind a cursor.
    listed boolean NOT NULL,
    -- Lets a writer that lost its connection find out whether its append went in.
    append_id uuid NOT NULL,
    -- JSON. Not jsonb, which refuses NUL and lone surrogates.
    body text NOT NULL,
    PRIMARY KEY (ref, position)
  );
  CREATE INDEX inbox_by_run ON ${schema}.entries (ref, seq) WHERE seq IS NOT NULL;
  CREATE INDEX inbox_by_workflow ON ${schema}.entries (workflow, seq) WHERE listed;
  CREATE INDEX inbox_by_seq ON ${schema}.entries (seq) WHERE listed;

  CREATE TABLE ${schema}.open_questions (
    ref text COLLATE "C" NOT NULL,
    id text NOT NULL,
    position integer NOT NULL,
    PRIMARY KEY (ref, id)
  );

  CREATE TABLE ${schema}.leases (
    token text PRIMARY KEY,
    length interval NOT NULL,
    renewed_at timestamptz NOT NULL
  );

  CREATE FUNCTION ${schema}.append(
    _record text, _version integer, _append uuid,
    _ref text, _workflow text, _id text, _position integer,
    _status text, _due_at double precision, _summary text, _listed boolean,
    _bodies text[], _inbox boolean[], _opens text[], _closes text[]
  ) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE
    own ${schema}.record;
    run ${schema}.runs;
    added integer := cardinality(_bodies);
    last_seq bigint;
  BEGIN
    SELECT * INTO own FROM ${schema}.record;
    IF own.id IS DISTINCT FROM _record THEN RETURN 'replaced'; END IF;
    IF own.version > _version THEN RETURN 'newer'; END IF;
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;

    IF _position = 0 THEN
      INSERT INTO ${schema}.runs (ref, workflow, id, position, status, summary)
      VALUES (_ref, _workflow, _id, 0, _status, _summary) ON CONFLICT DO NOTHING;
    END IF;
    SELECT * INTO run FROM ${schema}.runs WHERE lower(ref) = lower(_ref COLLATE "C") FOR UPDATE;
    IF NOT FOUND THEN RETURN 'conflict'; END IF;
    IF run.ref <> _ref THEN RETURN 'clash ' || run.ref; END IF;
    IF run.position <> _position THEN
      PERFORM FROM ${schema}.entries WHERE ref = _ref AND position = _position AND append_id = _append;
      RETURN CASE WHEN FOUND THEN 'appended' ELSE 'conflict' END;
    END IF;

    UPDATE ${schema}.runs
    SET position = _position + added, status = _status, due_at = _due_at, summary = _summary
    WHERE number = run.number;
    -- A sequence's numbers can commit out of order, and a cursor would then skip the late one.
    -- This row stays locked until the commit, so the next number is not drawn before that.
    UPDATE ${schema}.record SET head = head + added RETURNING head - added INTO last_seq;
    FOR n IN 1 .. added LOOP
      INSERT INTO ${schema}.entries VALUES (
        _ref, _position + n - 1, _workflow, CASE WHEN _inbox[n] THEN last_seq + n END,
        _inbox[n] AND _listed, _append, _bodies[n]
      );
      IF _opens[n] IS NOT NULL THEN
        INSERT INTO ${schema}.open_questions VALUES (_ref, _opens[n], _position + n - 1);
      END IF;
      IF _closes[n] IS NOT NULL THEN
        DELETE FROM ${schema}.open_questions WHERE ref = _ref AND id = _closes[n];
      END IF;
    END LOOP;
    PERFORM pg_notify('awf_' || _record, _ref);
    RETURN 'appended';
  END $$;
  `;

/** An older awf ignores this table and index, so a record of any format may gain them. */
export const notesTableIn = (schema: string): string => `
  CREATE TABLE IF NOT EXISTS ${schema}.notes (
    key text COLLATE "C" PRIMARY KEY,
    value text NOT NULL,
    version text NOT NULL
  );
  -- For the inbox of every run, which is read from a cursor that a note keeps.
  CREATE INDEX IF NOT EXISTS inbox_of_every_run ON ${schema}.entries (seq) WHERE seq IS NOT NULL;
  `;

/** Makes processes take turns at changing the tables. Every version of awf takes this same lock. */
export const tablesLockOf = (schema: string): string =>
  `pg_advisory_xact_lock(hashtext('awf ${schema}'))`;

/** The channel on which `append` notifies. Each notification's payload is the run's ref. */
export const channelOf = (recordId: string): string => `awf_${recordId}`;

/** Selects exactly the run whose ref is `$1`, through the index that ignores letter case. */
export const THE_RUN = `lower(ref) = lower($1 COLLATE "C") AND ref = $1`;
