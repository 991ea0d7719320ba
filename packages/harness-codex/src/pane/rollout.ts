import { randomUUID } from "node:crypto";
import {
  asObject,
  asString,
  type Json,
  type JsonObject,
  parseJsonLine,
  type Sighting,
  type TurnEnding,
  type Usage,
} from "@awf/harness";
import { textOfContent, usageBetween } from "@awf/harness/internal";
import { said, toUser } from "../events.ts";
import { turnFailure } from "../failures.ts";
import { answersInput, questionsIn } from "../questions.ts";
import { readTokens } from "../usage.ts";

/** Reads the entries of a thread's session file. Does no I/O. */
export class RolloutReader {
  working = false;
  /** Whether the model waits in its `sleep` tool, which may be for hours. */
  asleep = false;
  /** Whether the last turn completed with nothing from the model, as when a hook refuses its prompt. */
  unanswered = false;
  /** The thread's running totals. */
  totals: Usage;
  /** Whether a prompt has entered the conversation in the latest turn. */
  prompted = false;
  #answered = false;

  constructor(totals: Usage) {
    this.totals = totals;
  }

  read(entry: JsonObject): Sighting[] {
    const payload = asObject(entry.payload) ?? {};
    if (entry.type === "event_msg") return this.#readEvent(payload);
    if (entry.type === "compacted") return [{ kind: "compacted" }];
    if (entry.type !== "response_item" || asObject(entry.metadata)?.compaction_output) return [];
    // Between turns, codex records a sub-agent's answer as a user message, and stays idle.
    if (payload.role === "user" && !this.working) return [];
    this.asleep = payload.name === "sleep";
    this.#answered ||= payload.role === "assistant" || payload.call_id !== undefined;
    return readItem(payload);
  }

  #readEvent({ type, error, info, item }: JsonObject): Sighting[] {
    if (type === "task_started")
      [this.working, this.prompted, this.#answered] = [true, false, false];
    this.prompted ||= asObject(item)?.type === "UserMessage";
    if (type === "turn_aborted") return this.#end({ kind: "interrupted" });
    if (type === "task_complete") {
      if (!error) return this.#end({ kind: "completed" });
      return this.#end({ kind: "failed", ...turnFailure(asInProtocol(error), Date.now()) });
    }
    const reported = type === "token_count" && asObject(info)?.total_token_usage;
    if (!reported) return [];
    const before = this.totals;
    this.totals = readTokens(asInProtocol(reported));
    return [{ kind: "spent", usage: usageBetween(before, this.totals) }];
  }

  #end(ending: TurnEnding): Sighting[] {
    [this.working, this.asleep] = [false, false];
    this.unanswered = ending.kind === "completed" && !this.#answered;
    return [{ kind: "ended", ending }];
  }
}

function readItem(item: JsonObject): Sighting[] {
  if (item.role === "user") return [{ kind: "heard", text: textOfContent(item.content) }];
  if (item.role === "assistant") return [said("text", textOfContent(item.content)) ?? []].flat();
  if (item.type === "reasoning")
    return [said("reasoning", textOfContent(item.summary)) ?? []].flat();
  const input = parseJsonLine(asString(item.arguments) ?? "") ?? {};
  if (item.name === "send_message_to_user_async")
    return [toUser(asString(input.message)) ?? []].flat();
  if (item.name !== "request_user_input_async") return [];
  const questions = questionsIn(input);
  if (questions.length === 0) return [];
  return [
    {
      kind: "request",
      event: { kind: "question", id: randomUUID(), questions },
      settle: (answer, steer) => steer(answersInput(questions, answer)),
      pass() {},
    },
  ];
}

/** Converts the file's snake-case names and codes to the app-server's camel case. */
function asInProtocol(value: Json | undefined): Json | undefined {
  const camel = (name: string) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
  const object = asObject(value);
  if (!object) return typeof value === "string" && /^\w+$/.test(value) ? camel(value) : value;
  const entries = Object.entries(object).map(([name, each]) => [camel(name), asInProtocol(each)]);
  return Object.fromEntries(entries);
}
