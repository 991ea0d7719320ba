// The runs that each release keeps a record of, in both stores. To add one, write its workflow in
// packages/e2e/fixtures/records/scenarios, describe it here, and run packages/e2e/release/keep-record.mjs.
//
// `make`: the moves that the release plays before its record is kept.
// `made`: the side effects of those moves. `diverged`: the `stale` of each such entry in the record.
// `finishes`: each way in which a later awf takes the run to its end, from a fresh copy of the
// record. Its `effects` are all the work that may be done then, and `value` is the run's result.

/** One command, and the run's outcome once the attempt that it started has ended. */
const move = (outcome, words, phase) => ({ outcome, words, phase });

const RUN = ["run", "flow.ts", "--id", "r1"];
const start = (outcome, ...flags) =>
  move(outcome, [...RUN, "--rehearse", "scripts.ts", ...flags], "first");
const again = (...flags) => move("parked", [...RUN, "--continue", "--park", ...flags], "second");
const job = (n, phase) => move("parked", ["emit", "r1", "job", `{"n":${n}}`], phase);
const resume = (...flags) => move("completed", [...RUN, "--continue", ...flags], "upgraded");
const STOP = move("completed", ["emit", "r1", "stop", "{}"], "upgraded");
const REPLY = move("completed", ["reply", "r1", "a", "yes"], "upgraded");

const inPhase = (phase, names) => names.split(" ").map((name) => `${name}@${phase}`);
const [first, second, upgraded] = ["first", "second", "upgraded"].map(
  (phase) => (names) => inPhase(phase, names),
);

const item = (key) => ({
  drafted: `draft-${key}@first`,
  used: true,
  sameNow: true,
  built: `build-${key}@first`,
});

export const SCENARIOS = {
  "parallel-question": {
    make: [start("parked", "--park")],
    made: first("before draft-a draft-b build-a build-b push-b"),
    finishes: {
      "a reply": {
        moves: [REPLY],
        effects: upgraded("ask:yes push-a after"),
        value: {
          before: "before@first",
          items: [
            { ...item("a"), answer: "ask:yes@upgraded", pushed: "push-a@upgraded" },
            { ...item("b"), answer: null, pushed: "push-b@first" },
          ],
          after: "after@upgraded",
        },
      },
    },
  },

  "select-loop": {
    make: [start("parked"), job(1, "first"), job(2, "second")],
    made: [...first("before review-1 push-1"), ...second("review-2 push-2")],
    finishes: {
      "more events": {
        moves: [job(3, "upgraded"), STOP],
        effects: upgraded("review-3 push-3 after"),
        value: { before: "before@first", after: "after@upgraded" },
      },
    },
  },

  "race-loop": {
    make: [start("parked"), job(1, "first"), job(2, "second")],
    made: [...first("review push"), ...second("review push")],
    finishes: {
      "more events": {
        moves: [job(3, "upgraded"), STOP],
        effects: upgraded("review push"),
        value: [
          [1, ...first("review push")],
          [2, ...second("review push")],
          [3, ...upgraded("review push")],
        ],
      },
    },
  },

  "caught-timeout": {
    make: [start("parked"), job(1, "first")],
    made: first("push"),
    finishes: {
      "more events": {
        moves: [job(2, "upgraded"), job(3, "upgraded"), STOP],
        effects: upgraded("push push"),
        value: ["timed-out", "timed-out"],
      },
    },
  },

  "failed-stage": {
    make: [start("failed")],
    made: first("plan probe review build lint push"),
    finishes: {
      "--continue": {
        moves: [resume()],
        effects: upgraded("lint push"),
        value: {
          plan: "plan@first",
          probe: "probe@first threw",
          review: "review@first",
          build: "build@first",
          lint: "lint@upgraded",
          push: "push@upgraded",
        },
      },
      "--continue --redo": {
        moves: [resume("--redo")],
        effects: upgraded("probe review build lint push"),
        value: {
          plan: "plan@first",
          probe: "probe@upgraded",
          review: "review@upgraded",
          build: "build@upgraded",
          lint: "lint@upgraded",
          push: "push@upgraded",
        },
      },
    },
  },

  "changed-prompt": {
    make: [start("stopped"), again()],
    made: [...first("before draft build push"), ...second("draft build")],
    diverged: ["all"],
    finishes: {
      "a reply": {
        moves: [REPLY],
        effects: upgraded("ask:yes push"),
        value: {
          before: "before@first",
          draft: "draft@second",
          build: "build@second",
          answer: "ask:yes@upgraded",
          push: "push@upgraded",
        },
      },
    },
  },

  "failed-turn": {
    make: [start("failed"), again()],
    made: [...first("before flaky cleanup build review"), ...second("flaky")],
    diverged: ["turns"],
    finishes: {
      "a reply": {
        moves: [REPLY],
        effects: upgraded("ask:yes review"),
        value: {
          before: "before@first",
          flaky: "flaky@second",
          build: "build@first",
          answer: "ask:yes@upgraded",
          verdict: "review@upgraded",
        },
      },
    },
  },

  "from-stage": {
    make: [start("stopped"), again("--from-stage", "build")],
    made: [...first("plan draft build push"), ...second("draft")],
    diverged: ["all"],
    finishes: {
      "a reply": {
        moves: [REPLY],
        effects: upgraded("ask:yes build push"),
        value: {
          plan: "plan@first",
          draft: "draft@second",
          answer: "ask:yes@upgraded",
          build: "build@upgraded",
          push: "push@upgraded",
        },
      },
    },
  },

  killed: {
    // No outcome, since a command that looked at the run would record its death.
    make: [start(undefined)],
    made: first("review build"),
    finishes: {
      "--continue": {
        moves: [resume()],
        effects: upgraded("push"),
        value: { review: "review@first", build: "build@first", push: "push@upgraded" },
      },
    },
  },
};
