import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "../decide.ts";
import { nextMove } from "../queries/next-move.ts";
import { initialState } from "../state.ts";
import { NO_USAGE } from "../values/usage.ts";
import { settledOutcome } from "../workspace/outcome.ts";

const agent = "a";
const launch = { file: "", cwd: "/", args: {} };
const TRIES = 3;
const task = { step: "turn:a#1", hash: "h", prompt: "Go.", check: { command: "t", tries: TRIES } };
const quiet = { isAsking: false, hasUnreported: false };
const pick = (items, die) => items[die % items.length];

/** Each gives commands, whether or not they fit the state. `n` differs at each step. */
const MOVES = {
  operation: () => [{ type: "start-operation", agent, task }],
  turn: (_, die) => [{ type: "start-turn", agent, kind: pick(["fix", "sent-on", "nudge"], die) }],
  result: ({ turn = null }, _die, n) => [{ type: "result", agent, turn, value: n }],
  endTurn: (_, die) => {
    const ending = pick(["completed", "failed", "timed-out"], die);
    return [{ type: "end-turn", agent, ending, heard: true, usage: NO_USAGE }];
  },
  check: (_, _die, n) => [{ type: "start-check", agent, tree: `tree ${n}` }],
  endCheck: (_, die) => {
    const result = pick(["passed", "failed", "failed", "failed", "unchanged", "broken"], die);
    return [{ type: "end-check", agent, result }];
  },
  /** As the engine ends it, or as one would that forgot the check. */
  end: ({ operation }, _die, n) => {
    const outcome = settledOutcome(operation) ?? { kind: "answered", value: n };
    return [{ type: "end-operation", agent, outcome }];
  },
  abandon: () => [{ type: "abandon", agent, questions: [], inbox: false }],
  crash: (_, _die, _n, of) => [
    { type: "mark-interrupted", of },
    { type: "start-attempt", launch, later: { how: "continue" } },
  ],
};

/** The move that keeps an operation going, so that random runs get as far as a third try. */
function fitting({ operation, turn }) {
  if (!operation) return "operation";
  if (turn) return operation.result ? "endTurn" : "result";
  if (settledOutcome(operation)) return "end";
  if (operation.check.running) return "endCheck";
  return operation.result ? "check" : "turn";
}

function play(dice) {
  let state = initialState("flow/r");
  const entries = [];
  const submit = (command) => {
    const isOutside = ["start-attempt", "mark-interrupted"].includes(command.type);
    const decision = decide(state, isOutside ? command : { ...command, attempt: state.attempt }, 0);
    ({ state } = decision);
    entries.push(...decision.entries);
  };
  submit({ type: "start-attempt", launch });
  submit({ type: "open-agent", agent, runtime: { harness: "x", resumes: true } });
  for (const [n, [which, die]] of dice.entries()) {
    const before = state.agents.get(agent);
    const move = MOVES[Object.keys(MOVES)[which] ?? fitting(before)];
    for (const command of move(before, die, n, state.attempt)) submit(command);
    const now = state.agents.get(agent);
    if (!now.turn && now.operation?.check.failure?.told === false)
      expect(["fix", "recovery", "end"]).toContain(nextMove(state, now, quiet));
  }
  return entries;
}

test("in any order of commands and crashes, only the result that passed is an answer", () => {
  const reached = new Set();
  const dice = fc.array(fc.tuple(fc.nat(24), fc.nat(5)), { minLength: 80, maxLength: 80 });
  fc.assert(
    fc.property(dice, (rolled) => {
      let seen = {};
      for (const entry of play(rolled)) {
        if (entry.type === "operation-started") seen = { tries: 0 };
        if (entry.type === "result-accepted") seen.value = entry.value;
        if (entry.type === "turn-started" || entry.type === "check-started")
          expect(seen.settled).toBeUndefined();
        if (entry.type === "check-started") seen.tree = entry.tree;
        if (entry.type === "check-ended") {
          expect([entry.try, seen.value]).toEqual([++seen.tries, expect.any(Number)]);
          const isLast = entry.result === "broken" || seen.tries === TRIES;
          if (entry.result === "passed") seen.settled = "answered";
          else Object.assign(seen, { value: undefined, settled: isLast ? "blocked" : undefined });
        }
        if (entry.type !== "operation-ended") continue;
        const { outcome, unchecked } = entry;
        const { settled, value, tree, tries } = seen;
        expect(outcome.kind).toBe(settled ?? "cancelled");
        if (settled === "answered")
          expect(outcome).toMatchObject({ value, check: { command: "t", tree } });
        else expect(unchecked?.value).toBe(value);
        reached.add(unchecked ? "unchecked" : `${outcome.kind} ${tries}`);
      }
    }),
    { seed: 16, numRuns: 150 },
  );
  expect([...reached]).toEqual(
    expect.arrayContaining(["answered 1", "answered 3", "blocked 1", "blocked 3", "unchecked"]),
  );
});
