// How a record in each store becomes SQL that is fit to commit, and a record again.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { hostname } from "node:os";
import { join } from "node:path";
import { requirePrograms } from "../../../scripts/cluster/programs.mjs";
import { openDatabase } from "../../../scripts/open-database.mjs";

/** Above any system's highest. */
const NO_PID = 99_999_999;

// A store is `{ name, attach(project) }`. `attach` gives the project a record of its own, as
// `{ dump(), restore(sql), format() }`. `restore` gives the SQL with its placeholders filled in.
// A project is `{ dir, awf, env }`.

export const sqlite = {
  name: "sqlite",
  attach(project) {
    const folder = join(project.dir, ".awf/runs");
    const using = (work) => {
      const database = openDatabase(join(folder, "_record.db"));
      try {
        return work(database);
      } finally {
        database.close();
      }
    };
    return {
      dump: async () => withPlaceholders(using(dumpSqlite), project),
      async restore(sql) {
        fs.mkdirSync(folder, { recursive: true });
        const filled = filledIn(sql, project);
        using((database) => database.exec(`PRAGMA journal_mode = WAL; BEGIN; ${filled} COMMIT`));
        return filled;
      },
      format: async () => using((it) => it.prepare("PRAGMA user_version").get().user_version),
    };
  },
};

/** Each project gets a schema of its own. */
export function postgres(url) {
  const pg = createRequire(new URL("../../store-postgres/", import.meta.url))("pg");
  async function query(sql) {
    const client = new pg.Client(url);
    await client.connect();
    try {
      return (await client.query(sql)).rows;
    } finally {
      await client.end();
    }
  }
  return {
    name: "postgres",
    attach(project) {
      const schema = `kept_${randomBytes(6).toString("hex")}`;
      fs.writeFileSync(
        join(project.dir, "awf.config.ts"),
        `import { postgres } from "@awf/store-postgres";
        export default { store: postgres({ url: process.env.DATABASE_URL, schema: "${schema}" }) };`,
      );
      project.env.DATABASE_URL = url;
      return {
        dump: async () =>
          withPlaceholders(dumpPostgres(url, schema), project).replaceAll(schema, "{{schema}}"),
        async restore(sql) {
          const filled = filledIn(sql.replaceAll("{{schema}}", schema), project);
          await query(filled);
          return filled;
        },
        format: async () => (await query(`SELECT version FROM ${schema}.record`))[0].version,
      };
    },
  };
}

function dumpSqlite(database) {
  const all = (sql) => database.prepare(sql).all();
  const literal = (value) =>
    typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);
  const objects = all("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'");
  const lines = [
    ...["application_id", "user_version"].map(
      (name) => `PRAGMA ${name} = ${all(`PRAGMA ${name}`)[0][name]}`,
    ),
    ...objects.map(({ sql }) => sql),
    ...objects
      .filter(({ type }) => type === "table")
      .flatMap(({ name }) =>
        all(`SELECT * FROM ${name}`).map(
          (row) => `INSERT INTO ${name} VALUES (${Object.values(row).map(literal).join(", ")})`,
        ),
      ),
  ];
  return `${lines.join(";\n")};\n`;
}

function dumpPostgres(url, schema) {
  // A lease lapses within a minute, so no record that waited for an upgrade has a live one.
  const words = [`--schema=${schema}`, `--exclude-table-data=${schema}.leases`, "--inserts"];
  // It must match the server, which may be on PATH only as a symlink.
  const program = join(
    fs.realpathSync(join(requirePrograms("postgres"), "postgres")),
    "../pg_dump",
  );
  return (
    execFileSync(program, [...words, "--no-owner", url], { encoding: "utf8", env: {} })
      // Comments, settings and psql's own commands differ between the versions of Postgres.
      .replace(
        /^(?:--.*|SET (?!check_function_bodies).*|\\.*|SELECT pg_catalog\.set_config.*|)\n/gm,
        "",
      )
  );
}

/** What belongs to this machine becomes a placeholder, for a test to fill in with its own. */
function withPlaceholders(sql, { dir, awf }) {
  return sql
    .replaceAll(dir, "{{project}}")
    .replaceAll(JSON.stringify(awf), '"{{awf}}"')
    .replaceAll(JSON.stringify(process.execPath), '"{{node}}"')
    .replaceAll(`"host":${JSON.stringify(hostname())}`, '"host":"{{host}}"')
    .replace(/"pid":\d+(,"pidNamespace":"[^"]*")?/g, `"pid":${NO_PID}{{namespace}}`);
}

function filledIn(sql, { dir, awf }) {
  const link = "/proc/self/ns/pid";
  const here = {
    project: dir,
    awf,
    node: process.execPath,
    host: hostname(),
    namespace: fs.existsSync(link) ? `,"pidNamespace":"${fs.readlinkSync(link)}"` : "",
  };
  return sql.replace(/\{\{(\w+)\}\}/g, (_all, name) => here[name]);
}
