import { basename } from "node:path";
import {
  asString,
  type HookCall,
  type HookInbox,
  type JsonObject,
  type PaneState,
  parseJsonLine,
  type SessionOptions,
  type Sighting,
  type TurnEnding,
  type TurnOptions,
} from "@awf/harness";
import { afterCompactionOutput } from "../after-compaction.ts";
import { Background } from "../background.ts";
import { SESSION_ID } from "../home.ts";
import type { McpServers } from "../mcp.ts";
import { REFUSED_LOGIN, resultFailure } from "../protocol/failures.ts";
import { tasksIn } from "../protocol/tasks.ts";
import { SessionFiles } from "./files.ts";
import { elicitationRequest, permissionRequest } from "./hooks.ts";
import { endingOf, SessionFileReader } from "./session-file.ts";

/** Matches a 401 after the first attempt. On its first retry, claude renews an expired token. */
const REFUSED_AGAIN = /API error \(attempt (?!1\/)\d+\/\d+\): 401\b/;
/**
 * How long the session file may lag after claude goes idle, with and without a Stop hook's call.
 */
const LAG_MS = { stopped: 10_000, unexplained: 2000 };
/** `shell`: a command still runs in the background. */
const AT_REST: readonly unknown[] = ["idle", "shell"];

/** Puts together what claude's hooks, session file, status file and debug log say. */
export class PaneWatcher {
  submissions = 0;
  readonly background: Background;
  readonly #inbox: HookInbox;
  readonly #newLogLines: () => string[];
  readonly #mcp: McpServers;
  readonly #options: SessionOptions;
  readonly #reader = new SessionFileReader();
  readonly #since = Date.now();
  #files: SessionFiles | undefined;
  #lastStop: { readonly promptId: unknown; readonly ending: TurnEnding } | undefined;
  #restingSince: number | undefined;
  /** Kept after its turn ends, in case a person types `/compact` before the next one. */
  #afterCompaction: string | undefined;

  constructor(
    inbox: HookInbox,
    newLogLines: () => string[],
    mcp: McpServers,
    options: SessionOptions,
  ) {
    this.#inbox = inbox;
    this.#newLogLines = newLogLines;
    this.#mcp = mcp;
    this.#options = options;
    this.background = new Background(options);
  }

  beginTurn(options: TurnOptions): void {
    this.#afterCompaction = options.afterCompaction;
    this.background.beginTurn(options);
  }

  get lastEntry(): string | undefined {
    return this.#reader.lastEntry;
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
    return this.#reader.working || this.#mcp.connecting || this.#mcp.listing ? "busy" : "idle";
  }

  /** Whether claude may have accepted a prompt since `submissions` was `count`. */
  tookPromptAfter(count: number): boolean {
    return this.submissions > count || this.#files?.status().is === "busy";
  }

  look(): Sighting[] {
    const lines = this.#files?.newLines() ?? [];
    // Handle hooks before the file's lines, because reading those depends on what the hooks said.
    const called = this.#inbox
      .take()
      .flatMap((call): Sighting[] => [
        { kind: "line", text: JSON.stringify(call.input) },
        ...this.#handle(call),
      ]);
    const seen = [...lines.flatMap((text) => this.#readLine(text)), ...called];
    const logged = this.#newLogLines();
    this.#mcp.readDebugLog(logged);
    if (logged.some((line) => REFUSED_AGAIN.test(line))) {
      seen.push({ kind: "hopeless", failure: REFUSED_LOGIN });
    }
    if (seen.length > 0) this.#restingSince = undefined;
    return seen.length > 0 ? seen : this.#silentEnd();
  }

  #readLine(text: string): Sighting[] {
    const entry = parseJsonLine(text) ?? {};
    const seen = this.#reader.read(entry);
    if (entry.operation === "enqueue" && asString(entry.content)?.includes("<task-notification>")) {
      this.background.taskEnded();
    }
    if (seen.some(({ kind }) => kind === "heard")) this.background.modelWoke();
    return [{ kind: "line", text }, ...seen];
  }

  /** Escape before the model's first word fires no hook, and leaves nothing in the session file. */
  #silentEnd(): Sighting[] {
    const { working } = this.#reader;
    if (!working || !AT_REST.includes(this.#files?.status().is)) {
      this.#restingSince = undefined;
      return [];
    }
    this.#restingSince ??= performance.now();
    const stop = this.#lastStop?.promptId === working.promptId ? this.#lastStop : undefined;
    if (performance.now() - this.#restingSince < LAG_MS[stop ? "stopped" : "unexplained"])
      return [];
    return this.#reader.end(stop?.ending ?? { kind: "interrupted" });
  }

  #handle(call: HookCall): Sighting[] {
    const { input } = call;
    const { hook_event_name: event, prompt_id: promptId } = input;
    if (event === "PermissionRequest") return this.#counted(this.#request(call));
    if (event === "Elicitation") return this.#counted([elicitationRequest(call)]);
    if (event === "UserPromptSubmit") {
      this.submissions++;
      this.#reader.submitted = asString(input.prompt) ?? "";
    }
    if (typeof input.awf_part === "number") {
      void call.reply(afterCompactionOutput(this.#afterCompaction, input.awf_part, input));
    } else if (event === "SessionStart") this.#follow(input);
    if ((event === "Stop" || event === "StopFailure") && !input.agent_id) {
      const result = { subtype: "success", result: input.last_assistant_message };
      const failure = resultFailure(result, { error: asString(input.error) });
      this.#lastStop = { promptId, ending: endingOf(failure) };
      if (event === "Stop") this.background.replaceTasks(tasksIn(input.background_tasks));
    }
    return [];
  }

  #follow({ session_id: id, transcript_path: path }: JsonObject): void {
    if (typeof id !== "string" || typeof path !== "string" || id === this.#files?.id) return;
    if (!SESSION_ID.test(id) || basename(path) !== `${id}.jsonl`) return;
    this.#reader.lastEntry = undefined;
    this.#files = new SessionFiles(id, path, this.#since);
  }

  /**
   * Tells `background` when each request opens, and when it is settled or passed, which happens
   * once.
   */
  #counted(sightings: readonly Sighting[]): Sighting[] {
    return sightings.map((sighting) => {
      if (sighting.kind !== "request") return sighting;
      const close = () => this.background.requestClosed();
      this.background.requestRaised();
      return {
        ...sighting,
        settle: (answer, steer) => sighting.settle(answer, steer).finally(close),
        pass() {
          close();
          sighting.pass();
        },
      };
    });
  }

  #request(call: HookCall): Sighting[] {
    const askedAt = Date.now();
    return permissionRequest(call, this.#options.permissions, () => {
      const status = this.#files?.status();
      return status !== undefined && status.is !== "waiting" && status.since > askedAt;
    });
  }
}
