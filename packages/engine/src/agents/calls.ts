import {
  type AgentRefusalCode,
  type AskingRequest,
  earliest,
  type InTurn,
  isAwfError,
  messageOf,
  owedBy,
  parseDuration,
  peerStateOf,
  peersOf,
  type Question,
  type Refusal,
  resultRefusal,
  sizeRefusal,
  turnRefusal,
} from "@awf/core";
import type { Call, Input, Request } from "@awf/wfa";
import type { Served } from "../hosting/host.ts";
import { briefMessages } from "../prompts/briefing.ts";
import * as answers from "../prompts/call-answers.ts";
import { messageBlocks } from "../prompts/messages.ts";
import { readInput } from "../schemas/input.ts";
import { askByCommand } from "./ask-command.ts";
import { agentIn, type Seat } from "./seat.ts";
import { callTool, toolRunningRefusal, toolText } from "./tools.ts";

const BLANK = "The text is blank. Give it as the last argument or on standard input.";

type MessageCall = Extract<Call, { command: "send" | "reply" }>;

/** Answers one `wfa` call, after whatever it changed is on disk. Never rejects. */
export async function serveCall(seat: Seat, { turn, call }: Request): Promise<Served> {
  const { key, ledger, operation } = seat;
  if (operation?.turn?.id === turn) operation.turn.heard = true;

  const served = await answer(seat, { agent: key, turn }, call).catch((error): Served => {
    if (isAwfError(error, "usage")) return { exit: 2, text: error.message };
    return { exit: 1, text: `The run could not take this, and is ending: ${messageOf(error)}` };
  });
  const isJson = call.command === "peers" && call.json;
  const standing = isJson ? undefined : answers.standing(ledger.state, key);
  return { ...served, text: `${standing ? `${standing}\n` : ""}${served.text}\n` };
}

async function answer(seat: Seat, caller: InTurn, call: Call): Promise<Served> {
  switch (call.command) {
    case "result":
      return result(seat, caller, call);
    case "tool":
      return tool(seat, caller, call);
    case "ask":
      return ask(seat, caller, call);
    case "peers":
      return peers(seat, call.json);
    case "send":
    case "reply":
      return message(seat, caller, call);
  }
}

async function result(seat: Seat, caller: InTurn, input: Input): Promise<Served> {
  const early =
    resultRefusal(seat.ledger.state, caller) ?? toolRunningRefusal(seat, "tool-running");
  if (early) return refused(early);
  const read = await readInput(seat.operation?.task?.schema, input);
  if (!read.ok) return refused({ code: "invalid-result", error: answers.misfit(read.problems) });

  const { state, entries, refusal } = await seat.ledger.ask({
    type: "result",
    ...caller,
    value: read.json,
  });
  if (!refusal) {
    const text = typeof read.json === "string" ? read.json : JSON.stringify(read.json);
    seat.observers.emit(agentIn(state, seat.key).session?.id, { kind: "result", text });
    return { exit: 0, text: answers.RESULT_ACCEPTED };
  }
  const shown = entries.flatMap((entry) => (entry.type === "messages-shown" ? entry.carries : []));
  const letters = agentIn(state, seat.key).inbox.filter(({ id }) => shown.includes(id));
  const error = [refusal.error, ...messageBlocks(briefMessages(state, letters))].join("\n\n");
  return refused({ code: refusal.code, error });
}

async function tool(
  seat: Seat,
  caller: InTurn,
  call: Input & { readonly name: string },
): Promise<Served> {
  const toolCall = await callTool(seat, caller, call.name, call);
  if ("code" in toolCall) return refused(toolCall);
  if (toolCall.ok) return { exit: 0, toolCall, text: toolText(toolCall.output) };
  return { exit: 1, toolCall, text: answers.toolFailed(call.name, toolCall.error) };
}

async function ask(seat: Seat, caller: InTurn, question: Question): Promise<Served> {
  const refusal = turnRefusal(seat.ledger.state, caller) ?? sizeRefusal(question.text);
  if (refusal) return refused(refusal);
  return question.text.trim() === "" ? { exit: 2, text: BLANK } : askByCommand(seat, question);
}

function peers({ key, ledger: { state } }: Seat, json: boolean): Served {
  const peers = peersOf(state, key);
  const owes = owedBy(state, key).map(({ from }) => from);
  if (!json) return { exit: 0, text: answers.peerList(peers, owes) };
  const awaits = answers.awaitedBy(state, key);
  return { exit: 0, text: JSON.stringify({ peers, owes, ...(awaits.length > 0 && { awaits }) }) };
}

async function message(seat: Seat, caller: InTurn, call: MessageCall): Promise<Served> {
  const { command: type, peer, text } = call;
  if (text.trim() === "") {
    return {
      exit: 2,
      text: BLANK,
    };
  }
  const asks = call.awaitReply ? asking(seat, call) : undefined;
  const { state, entries, refusal } = await seat.ledger.ask({ type, ...caller, peer, text, asks });
  if (refusal) return refused(refusal);

  const id = entries.find((entry) => entry.type === "message")?.id ?? "";
  const acknowledgement =
    type === "send"
      ? answers.sent(id, peer, peerStateOf(state, peer), call.awaitReply)
      : answers.replied(id, peer, call.awaitReply, seat.operation?.task !== undefined);
  return { exit: 0, id, text: acknowledgement };
}

function asking(seat: Seat, { peer, timeout, options }: MessageCall): AskingRequest {
  const { clock, ledger, operation } = seat;
  const timeoutAt = earliest(
    timeout === undefined ? undefined : clock.now() + parseDuration(timeout, "--timeout"),
    // The turn's clock stops for a person, so it bounds only a question to an agent.
    ledger.state.agents.has(peer) ? operation?.turnClock.deadline : undefined,
  );
  return { options, timeoutAt, deadline: operation?.scope.deadline };
}

function refused({ code, error }: Refusal): Served {
  return { exit: 1, code: code as AgentRefusalCode, text: answers.refused(code, error) };
}
