import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import {
  type Answer,
  asString,
  type HookCall,
  type HookInbox,
  type JsonObject,
  type PaneState,
  type Permissions,
  parseJsonLine,
  type Sighting,
  type TurnEnding,
} from "@awf/harness";
import { grants } from "../permissions.ts";
import { REFUSED_LOGIN, resultFailure } from "../protocol/failures.ts";
import { decisionOn, requestEvent } from "../protocol/tool-requests.ts";
import { SessionFiles } from "./files.ts";
import { endingOf, SessionFileReader } from "./session-file.ts";

/** The first retry is where claude renews an expired token. */
const REFUSED_AGAIN = /API error \(attempt (?!1\/)\d+\/\d+\): 401\b/;
/** How long the session file may lag behind claude's coming to rest, with and without a hook's word. */
const LAG_MS = { stopped: 10_000, unexplained: 2000 };

/** Puts together what claude's hooks, session file, status file and error log say. */
export class Watch {
  submissions = 0;
  readonly #inbox: HookInbox;
  readonly #newErrors: () => string[];
  readonly #permissions: Permissions;
  readonly #reader = new SessionFileReader();
  readonly #since = Date.now();
  #files: SessionFiles | undefined;
  #lastStop: { readonly promptId: unknown; readonly ending: TurnEnding } | undefined;
  #restingSince: number | undefined;

  constructor(inbox: HookInbox, newErrors: () => string[], permissions: Permissions) {
    this.#inbox = inbox;
    this.#newErrors = newErrors;
    this.#permissions = permissions;
  }

  /** A person's `/clear` moves claude to another session. */
  get sessionId(): string | undefined {
    return this.#files?.id;
  }

  get prompted(): boolean {
    return this.#reader.prompted;
  }

  get state(): PaneState {
    if (!this.#files) return "starting";
    if (this.#files.status().is === "waiting") return "dialog";
    return this.#reader.working ? "busy" : "idle";
  }

  /** Whether it may have taken a prompt since `submissions` stood at `count`. */
  tookPromptAfter(count: number): boolean {
    return this.submissions > count || this.#files?.status().is === "busy";
  }

  look(): Sighting[] {
    const seen: Sighting[] = [];
    for (const text of this.#files?.newLines() ?? []) {
      seen.push({ kind: "line", text }, ...this.#reader.read(parseJsonLine(text) ?? {}));
    }
    for (const call of this.#inbox.take()) {
      seen.push({ kind: "line", text: JSON.stringify(call.input) }, ...this.#hear(call));
    }
    if (this.#newErrors().some((line) => REFUSED_AGAIN.test(line))) {
      seen.push({ kind: "hopeless", failure: REFUSED_LOGIN });
    }
    if (seen.length > 0) this.#restingSince = undefined;
    return seen.length > 0 ? seen : this.#silentEnd();
  }

  /** Escape before the model's first word fires no hook, and leaves nothing in the session file. */
  #silentEnd(): Sighting[] {
    const { working } = this.#reader;
    if (!working || this.#files?.status().is !== "idle") {
      this.#restingSince = undefined;
      return [];
    }
    this.#restingSince ??= performance.now();
    const stop = this.#lastStop?.promptId === working.promptId ? this.#lastStop : undefined;
    if (performance.now() - this.#restingSince < LAG_MS[stop ? "stopped" : "unexplained"])
      return [];
    return this.#reader.end(stop?.ending ?? { kind: "interrupted" });
  }

  #hear(call: HookCall): Sighting[] {
    const { input } = call;
    const { hook_event_name: event, prompt_id: promptId } = input;
    if (event === "PermissionRequest") return this.#request(call);
    if (event === "UserPromptSubmit") this.submissions++;
    if (event === "SessionStart") this.#follow(input);
    if ((event === "Stop" || event === "StopFailure") && !input.agent_id) {
      const result = { subtype: "success", result: input.last_assistant_message };
      const failure = resultFailure(result, { error: asString(input.error) });
      this.#lastStop = { promptId, ending: endingOf(failure) };
    }
    return [];
  }

  #follow({ session_id: id, transcript_path: path }: JsonObject): void {
    if (typeof id !== "string" || typeof path !== "string" || id === this.#files?.id) return;
    if (!/^[\da-f-]{36}$/.test(id) || basename(path) !== `${id}.jsonl`) return;
    this.#files = new SessionFiles(id, path, this.#since);
  }

  #request({ input, reply }: HookCall): Sighting[] {
    const request = { tool_name: input.tool_name, input: input.tool_input };
    const askedAt = Date.now();
    const settle = async (answer: Answer) => {
      // claude shows its dialog meanwhile. If a person answers that, it leaves the hook waiting.
      const status = this.#files?.status();
      const overtaken = status && status.is !== "waiting" && status.since > askedAt;
      const decision = decisionOn(request, answer);
      const output = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
      return (await reply(output)) && !overtaken;
    };
    if (grants(this.#permissions, request)) {
      void settle({ kind: "allow" });
      return [];
    }
    const event = requestEvent(randomUUID(), request);
    return [{ kind: "request", event, settle, pass: () => void reply() }];
  }
}
