import {
  type AgentRefusalCode,
  type AskingRequest,
  type Clock,
  type InTurn,
  isAwfError,
  messageOf,
  parseDuration,
  type Question,
  type Refusal,
  type RunState,
} from "@awf/core";
import {
  earliest,
  namesOwed,
  peerKey,
  peerName,
  peerStateOf,
  refuse,
  resultRefusal,
  routeBetween,
  sizeRefusal,
  turnRefusal,
} from "@awf/core/internal";
import type { Call, Input, Request } from "@awf/wfa";
import type { AgentRestrictions } from "../assumptions/restrictions.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Served } from "../hosting/host.ts";
import { briefMessages, briefPeers } from "../prompts/briefing.ts";
import * as answers from "../prompts/call-answers.ts";
import { messageBlocks } from "../prompts/messages.ts";
import { readInput } from "../schemas/input.ts";
import { askByCommand } from "./ask-command.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { OwnQuestions } from "./own-questions.ts";
import { callTool, toolRunningRefusal, toolText } from "./tools.ts";

const BLANK = "The text is blank. Give it as the last argument or on standard input.";

type MessageCall = Extract<Call, { command: "send" | "reply" }>;

interface AgentCallsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly ownQuestions: OwnQuestions;
  readonly restrictions: AgentRestrictions;
}

/** Answers the `wfa` commands that agents run. */
export class AgentCalls {
  readonly #deps: AgentCallsDeps;

  constructor(deps: AgentCallsDeps) {
    this.#deps = deps;
  }

  /** Answers one `wfa` call, after whatever it changed is on disk. Never rejects. */
  async serve(live: LiveAgent, { turn, call }: Request): Promise<Served> {
    const { key, operation } = live;
    operation?.noteActivity(turn);

    const served = await this.#answer(live, { agent: key, turn }, call).catch((error): Served => {
      if (isAwfError(error, "usage")) return { exit: 2, text: error.message };
      return { exit: 1, text: `The run could not take this, and is ending: ${messageOf(error)}` };
    });
    return { ...served, text: `${served.text}\n`, reminder: this.#reminder(key, call, served) };
  }

  /** Reminds the agent of its open questions, unless the command's own output names them. */
  #reminder(key: string, call: Call, { id }: Served): string | undefined {
    if (call.command === "peers") return undefined;
    const { state } = this.#deps.writer;
    const asked = id === undefined ? undefined : state.questions.get(id);
    const justAsked = asked && peerName(state, key, asked.to);
    const awaited = awaitedBy(state, key);
    return answers.reminder(
      namesOwed(state, key),
      // The list is complete or absent. Without its newest question, the agent would think that the
      // question had not been sent.
      awaited.every((peer) => peer === justAsked) ? [] : awaited,
    );
  }

  async #answer(live: LiveAgent, caller: InTurn, call: Call): Promise<Served> {
    switch (call.command) {
      case "result":
        return this.#result(live, caller, call);
      case "tool":
        return this.#tool(live, caller, call);
      case "ask":
        return this.#ask(live, caller, call);
      case "peers":
        return this.#peers(live, call.json);
      case "send":
      case "reply":
        return this.#message(live, caller, call);
    }
  }

  async #result(live: LiveAgent, caller: InTurn, input: Input): Promise<Served> {
    const early =
      resultRefusal(this.#deps.writer.state, caller) ?? toolRunningRefusal(live, "tool-running");
    if (early) return refused(early);
    const read = await readInput(live.operation?.task?.schema, input);
    if (!read.ok) {
      live.operation?.noteMisfit(read.problems);
      return refused({ code: "invalid-result", error: answers.misfit(read.problems) });
    }

    const { state, entries, refusal } = await this.#deps.writer.submit({
      type: "result",
      ...caller,
      value: read.json,
    });
    if (!refusal) {
      const text = typeof read.json === "string" ? read.json : JSON.stringify(read.json);
      live.observers.emit(agentIn(state, live.key).session?.id, { kind: "result", text });
      return { exit: 0, text: answers.RESULT_ACCEPTED };
    }
    const shown = entries.flatMap((entry) =>
      entry.type === "messages-shown" ? entry.carries : [],
    );
    const letters = agentIn(state, live.key).inbox.filter(({ id }) => shown.includes(id));
    const error = [refusal.error, ...messageBlocks(briefMessages(state, letters))].join("\n\n");
    return refused({ code: refusal.code, error });
  }

  async #tool(
    live: LiveAgent,
    caller: InTurn,
    call: Input & { readonly name: string },
  ): Promise<Served> {
    const toolCall = await callTool(this.#deps, live, caller, call.name, call);
    if ("code" in toolCall) return refused(toolCall);
    if (toolCall.ok) return { exit: 0, toolCall, text: toolText(toolCall.output) };
    return { exit: 1, toolCall, text: answers.toolFailed(call.name, toolCall.error) };
  }

  async #ask(live: LiveAgent, caller: InTurn, question: Question): Promise<Served> {
    const refusal = turnRefusal(this.#deps.writer.state, caller) ?? sizeRefusal(question.text);
    if (refusal) return refused(refusal);
    return question.text.trim() === ""
      ? { exit: 2, text: BLANK }
      : askByCommand(this.#deps, live, question);
  }

  #peers({ key }: LiveAgent, json: boolean): Served {
    const { state } = this.#deps.writer;
    const peers = briefPeers(state, key);
    const owes = namesOwed(state, key);
    const awaits = awaitedBy(state, key);
    if (!json) return { exit: 0, text: answers.peerList(peers, owes, awaits) };
    return { exit: 0, text: JSON.stringify({ peers, owes, ...(awaits.length > 0 && { awaits }) }) };
  }

  async #message(live: LiveAgent, caller: InTurn, call: MessageCall): Promise<Served> {
    const { command: type, peer: name, text } = call;
    const peer = peerKey(this.#deps.writer.state, live.key, name);
    if (text.trim() === "") {
      return {
        exit: 2,
        text: BLANK,
      };
    }
    const restricted = this.#restriction(live, caller, call, peer);
    if (restricted) return refused(restricted);
    const asks = call.awaitReply ? this.#asking(live, { ...call, peer }) : undefined;
    const { state, entries, refusal } = await this.#deps.writer.submit({
      type,
      ...caller,
      peer,
      text,
      asks,
    });
    if (refusal) return refused(refusal);

    const id = entries.find((entry) => entry.type === "message")?.id ?? "";
    const acknowledgement =
      type === "send"
        ? answers.sent(name, peerStateOf(state, peer), call.awaitReply)
        : answers.replied(name, call.awaitReply, live.operation?.task !== undefined);
    return { exit: 0, id, text: acknowledgement };
  }

  /**
   * The refusal that an open assumption causes, if any. A message that `core` would refuse anyway
   * is left to `core`.
   */
  #restriction(
    live: LiveAgent,
    caller: InTurn,
    call: MessageCall,
    peer: string,
  ): Refusal | undefined {
    const { writer, restrictions } = this.#deps;
    const route = routeBetween(writer.state, live.key, peer);
    if (!route || turnRefusal(writer.state, caller)) return undefined;
    const assumes = call.assume !== undefined && route.grant.assumeAfterMs !== undefined;
    const obstacle = assumes && restrictions.obstacle(live);
    if (obstacle) return refuse("unsupported", `${obstacle} Ask without --assume.`);
    return restrictions.messageRefusal(live, peer, call.peer);
  }

  #asking(live: LiveAgent, { peer, timeout, options, assume }: MessageCall): AskingRequest {
    const { clock, writer } = this.#deps;
    const { operation } = live;
    const timeoutAt = earliest(
      timeout === undefined ? undefined : clock.now() + parseDuration(timeout, "--timeout"),
      // The turn's clock stops while a person is asked, so its deadline applies only to a question
      // for another agent.
      writer.state.agents.has(peer) ? operation?.turnClock.deadline : undefined,
    );
    return { options, assume, timeoutAt, deadline: operation?.scope.deadline };
  }
}

/** The peers whose answers the agent has yet to be shown. */
function awaitedBy(state: RunState, key: string): string[] {
  const agent = state.agents.get(key);
  if (!agent || agent.operation?.result) return [];
  const waits = agent.waits.filter(({ shown }) => !shown);
  return [...new Set(waits.map(({ peer }) => peerName(state, key, peer)))];
}

function refused({ code, error }: Refusal): Served {
  return { exit: 1, code: code as AgentRefusalCode, text: answers.refused(code, error) };
}
