import fc from "fast-check";
import type { AttemptCommand, Command } from "../commands.ts";
import { type Decision, decide } from "../decide.ts";
import type { Ending } from "../entries.ts";
import { owedBy } from "../queries/messages.ts";
import { openRoutesOf } from "../queries/routes.ts";
import { type AgentState, initialState, type RunState } from "../state.ts";

export interface Step extends Decision {
  readonly command: Command;
  readonly now: number;
}

/** A move reads the state and two dice, so that most commands fit and some do not. */
type Move = (state: RunState, x: number, y: number, now: number) => Command | AttemptCommand;

const AGENTS = ["a", "b", "c"];
const MEMBERS = [...AGENTS, "p"];
const session = { id: "s", cwd: "/" };
const task = { step: "s", hash: "h", prompt: "Go." };
const usage = { inputTokens: 3, cachedInputTokens: 1, outputTokens: 2, costUsd: 0.25 };
const ENDINGS: Ending[] = [
  { outcome: "completed", value: 1 },
  { outcome: "failed", reason: "threw" },
  { outcome: "cancelled", reason: "Ctrl-C" },
  { outcome: "interrupted", reason: "SIGTERM" },
];

function pick<Item>(items: readonly Item[], die: number): Item {
  return items[die % items.length] as Item;
}

function agentOf(state: RunState, die: number, fits: (agent: AgentState) => unknown): AgentState {
  const agents = [...state.agents.values()];
  return pick(agents.some(fits) ? agents.filter(fits) : agents, die);
}

const allow: Move = (state, x, y) => ({
  type: "allow",
  from: pick(MEMBERS, x),
  to: pick(MEMBERS, x >> 2),
  both: y % 4 > 0,
  purpose: "Talk.",
  maxMessages: pick([1, 2, 3, 4, 7, 40], y >> 2),
  timeoutMs: y % 5 === 0 ? 100 : undefined,
  stage: state.stage,
});

function send(asking: boolean): Move {
  return (state, x, y, now) => {
    const { key, turn = null } = agentOf(
      state,
      x,
      (a) => a.turn && !(asking && a.waits.length > y % 2),
    );
    const peers = openRoutesOf(state, key).map(({ grant }) =>
      grant.from === key ? grant.to : grant.from,
    );
    const peer = pick(peers.length > 0 && y % 11 > 0 ? peers : MEMBERS, y);
    const asks = { options: [], timeoutAt: y % 7 === 0 ? now + 50 : undefined };
    return { type: "send", agent: key, turn, peer, text: "hi", asks: asking ? asks : undefined };
  };
}

const reply: Move = (state, x, y) => {
  const { key, turn = null } = agentOf(state, x, (a) => a.turn && owedBy(state, a.key).length);
  const peer = owedBy(state, key)[0]?.from ?? pick(MEMBERS, y);
  const asks = y % 3 === 0 ? { options: [] } : undefined;
  return { type: "reply", agent: key, turn, peer, text: "so", asks };
};

/** An agent's next step, as the engine would take it. */
const advance: Move = (state, x, y) => {
  const { key: agent, operation, turn } = agentOf(state, x, (a) => y % 4 === 0 || !a.turn);
  if (!operation) return { type: "start-operation", agent, task: y % 3 ? task : undefined };
  if (turn)
    return { type: "end-turn", agent, ending: "completed", heard: x % 7 > 0, usage, session };
  if (y % 9 > 0) return { type: "start-turn", agent, kind: y % 5 ? "resumed" : "nudge", session };
  const withdraw = x % 2 ? "cancelled" : undefined;
  return { type: "end-operation", agent, outcome: { kind: "done" }, withdraw };
};

const holderReply: Move = (state, x, y) => {
  const question = pick([...state.questions.values()], x);
  const to = y % 4 === 0 ? `1.${y % 9}` : question?.id;
  return { type: "holder-reply", agent: question?.from ?? "a", to, text: "yes", via: "test" };
};

const result: Move = (state, x) => {
  const { key, turn = null } = agentOf(state, x, (agent) => agent.turn);
  return { type: "result", agent: key, turn, value: x };
};

const stage: Move = ({ stage }, x) =>
  stage === undefined
    ? { type: "stage-started", stage: `s${x}` }
    : { type: "end-stage", stage, result: x % 2 ? { ok: true } : { ok: false, reason: "threw" } };

const leave: Move = (_, x) =>
  x % 2
    ? { type: "close-agent", agent: pick(AGENTS, x), reason: "done" }
    : { type: "release", participant: "p", reason: "done" };

const end: Move = (_, x, y) =>
  pick<Command | AttemptCommand>(
    [
      { type: "end-attempt", ending: pick(ENDINGS, y) },
      { type: "mark-interrupted", of: 1 },
      { type: "cancel" },
    ],
    x,
  );

const WEIGHTED: [number, Move][] = [
  [50, advance],
  [30, send(true)],
  [12, send(false)],
  [16, reply],
  [12, holderReply],
  [10, allow],
  [5, (_, x) => ({ type: "holder-send", agent: pick(AGENTS, x), text: "also", via: "test" })],
  [5, result],
  [3, stage],
  [3, (_, x) => ({ type: "give-up-replies", agent: pick(AGENTS, x) })],
  [3, () => ({ type: "expire-due" })],
  [1, leave],
  [1, end],
];
const MOVES = WEIGHTED.flatMap(([weight, move]) => Array<Move>(weight).fill(move));
const OUTSIDE = /^(holder-.*|start-attempt|mark-interrupted|cancel|expire-due)$/;

const die = fc.noBias(fc.nat(9999));

/** The dice of one run. */
export const scripts = fc.record({
  routes: fc.array(fc.tuple(die, die), { minLength: 6, maxLength: 14 }),
  moves: fc.array(fc.tuple(die, die, die), { maxLength: 200, size: "max" }),
});

export type Script = typeof scripts extends fc.Arbitrary<infer Value> ? Value : never;

/** Plays a script, then ends the run for good. */
export function play({ routes, moves }: Script): Step[] {
  const steps: Step[] = [];
  let state = initialState("w/1");
  let now = 1000;
  const run = (given: Command | AttemptCommand) => {
    const command = (OUTSIDE.test(given.type) ? given : { ...given, attempt: 1 }) as Command;
    const decision = decide(state, command, now);
    steps.push({ ...decision, command, now });
    state = decision.state;
  };

  run({ type: "start-attempt", launch: { file: "/w.ts", cwd: "/", args: null } });
  run({ type: "connect", participant: "p", labels: { channel: "#ops" } });
  for (const agent of AGENTS) {
    run({ type: "open-agent", agent, runtime: { harness: "h", resumes: true } });
  }
  for (const [x, y] of routes) run(allow(state, x, y, now));
  for (const [move, x, y] of moves) {
    now += x % 10;
    run(pick(MOVES, move)(state, x, y, now));
  }
  run({ type: "end-attempt", ending: { outcome: "stopped", reason: "the script is over" } });
  run({ type: "cancel" });
  return steps;
}
