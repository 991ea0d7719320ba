import { createHash } from "node:crypto";
import { type Agent, Moment, type Outcome, type RunOptions, type Schema } from "@awf/workflow";
import { checkOptions, misuse } from "../misuse.ts";
import { checkAsk } from "../questions/ask-user.ts";
import { checkSchema, jsonSchemaOf, parse } from "../schemas/schema.ts";
import type { Scope } from "../scopes/scope.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import type { Finished } from "./operation.ts";
import type { Seat } from "./seat.ts";
import type { Job, TurnQueue } from "./turn-queue.ts";

type Options = RunOptions & { readonly schema?: Schema };

/** The handle that the workflow's code holds. */
export function createAgent(seat: Seat, queue: TurnQueue, closer: AbortController): Agent {
  const { key } = seat;

  const run = async (scope: Scope, options: Options): Promise<{ outcome: Outcome<unknown> }> => {
    if (seat.closed.aborted) throw misuse(`${key} cannot run: it was closed. Open another agent.`);
    const finished = await queue.run(jobOf(key, scope, options));
    if (scope.end && scope.end.why !== "returned") throw scope.end;
    return { outcome: await outcomeOf(finished, options.schema) };
  };

  const close = async (reason: string): Promise<void> => {
    if (!seat.closed.aborted) {
      closer.abort(reason);
      await seat.ledger.write({ type: "close-agent", agent: key, reason });
    }
    const inToolCall = seat.operation?.toolCall !== undefined;
    const gone = queue.stopped.then(() => seat.activity.working(() => seat.driver.close()));
    // The caller may be that very tool, which the operation waits for.
    if (!inToolCall) await gone;
  };

  return {
    key,
    id: key,
    get ask() {
      return seat.ask;
    },
    set ask(ask) {
      seat.ask = checkAsk(seat, ask);
    },
    watch: (watcher) => seat.observers.watch(watcher),
    hooks: {
      on(moment, hook) {
        if (moment === Moment.PERMISSION_REQUEST && !seat.driver.asksPermission) {
          throw misuse(
            `${seat.driver.runtime.harness} never asks for permission, so this hook would never run.`,
          );
        }
        return seat.observers.on(moment, hook);
      },
    },
    run: ((options: Options) => {
      const scope = seat.scope.innermost();
      return scope.call(() => run(scope, options));
    }) as Agent["run"],
    close: (reason = "closed by the workflow") => seat.scope.cleanUp(() => close(String(reason))),
  };
}

function jobOf(key: string, scope: Scope, options: Options): Job {
  checkOptions(`${key}.run`, options, ["prompt", "schema", "timeout", "label", "nudge"]);
  const { prompt, schema, timeout, label, nudge = true } = options;
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw misuse(`${key}.run needs a \`prompt\` that is not blank.`);
  }
  if (schema !== undefined) checkSchema(`The \`schema\` of ${key}.run`, schema);
  deadlineOf(timeout, 0);

  const hashed = JSON.stringify([prompt, schema && jsonSchemaOf(schema)]);
  const hash = createHash("sha256").update(hashed).digest("base64url").slice(0, 22);
  const words = typeof nudge === "object" ? nudge.prompt : nudge;
  return {
    scope,
    label,
    timeout,
    nudges: nudge !== false,
    task: { prompt, schema, nudge: typeof words === "string" ? words : undefined },
    recorded: { step: scope.branch.nextStep("turn", key), hash, prompt },
  };
}

async function outcomeOf(
  { outcome, ...spent }: Finished,
  schema?: Schema,
): Promise<Outcome<unknown>> {
  if (outcome.kind === "done") throw new Error("An operation with a task ended with no outcome.");
  if (outcome.kind !== "answered") return { ...outcome, answered: false, ...spent };
  const json = structuredClone(outcome.value);
  const parsed = schema ? await parse(schema, json) : ({ ok: true, value: json } as const);
  if (parsed.ok) return { kind: "answered", answered: true, value: parsed.value, ...spent };
  const reason = `its result no longer fits the schema: ${parsed.problems.join("; ")}`;
  return { kind: "unanswered", answered: false, reason, ...spent };
}
