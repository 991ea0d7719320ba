import fc from "fast-check";
import { expect, test } from "vitest";
import { apply } from "../apply.ts";
import { decide } from "../decide.ts";
import { initialState } from "../state.ts";
import { entryIndexOf, inboxItemOf } from "../views/inbox.ts";
import { summaryOf } from "../views/summaries.ts";

const SEEDED = { seed: 20_261_231, numRuns: 150 };
const launch = { file: "/w.ts", cwd: "/", args: null, events: { "a:reply": {}, "b:reply": {} } };
const KINDS = [
  ...["wait", "wait", "wait", "post", "post", "reply", "reply", "reply to the first", "emit"],
  ...["take", "take", "withdraw", "release", "connect", "park", "crash", "fail", "redo"],
];
const scripts = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    participant: fc.constantFrom("a", "b"),
    timer: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined }),
  }),
  { minLength: 20, maxLength: 50 },
);

function commandsFor({ kind, participant, timer }, state, now) {
  const reply = { type: "holder-reply", agent: participant, text: `at ${now}`, via: "web" };
  const event = `${participant}:reply`;
  if (kind === "reply") return [reply];
  if (kind === "reply to the first") return [{ ...reply, to: "1.r1" }];
  if (kind === "emit")
    return [{ type: "emit", event: { id: `e${now}`, name: event, data: {}, from: "command" } }];
  const end = (outcome) => ({ type: "end-attempt", ending: { outcome, reason: "" } });
  const own = {
    wait: { type: "request", participant, until: timer && now + timer },
    post: { type: "post", step: `s${now}`, participant, text: `post ${now}` },
    take: { type: "race", step: `s${now}`, contenders: [{ key: "it", event }] },
    withdraw: { type: "withdraw-request", participant },
    release: { type: "release", participant, reason: "" },
    connect: { type: "connect", participant, labels: {} },
    park: end("parked"),
    crash: end("interrupted"),
    fail: end("failed"),
    redo: end("parked"),
  }[kind];
  const start = (how) => ({ type: "start-attempt", launch, later: { how } });
  const attempt = state.attempt + Number(state.ending !== undefined);
  return [
    ...(state.ending ? [start("continue")] : []),
    { ...own, attempt },
    ...(kind === "redo" ? [start("redo")] : []),
  ];
}

/** Each command, with the run before it and what the rules made of it. */
function play(script) {
  const steps = [];
  let state = initialState("w/1");
  const submit = (command, now) => {
    const decision = decide(state, command, now);
    steps.push({ command, now, before: state, ...decision });
    state = decision.state;
  };
  submit({ type: "start-attempt", launch }, 0);
  for (const participant of ["a", "b"])
    submit({ type: "connect", attempt: 1, participant, labels: {} }, 0);
  for (const [now, move] of script.entries())
    for (const command of commandsFor(move, state, now)) submit(command, now);
  return steps;
}

const forAllRuns = (check) =>
  fc.assert(
    fc.property(scripts, (script) => check(play(script))),
    SEEDED,
  );

test("the random runs reach every way that a request changes or ends", () => {
  const reached = fc
    .sample(scripts, SEEDED)
    .flatMap(play)
    .flatMap(({ command, entries }) =>
      entries.flatMap(({ type, revision, end }) => {
        if (type === "request") return revision > 1 ? `updated by ${command.type}` : "opened";
        return type === "request-ended" ? (end.reason ?? `answered by ${command.type}`) : [];
      }),
    );
  expect([...new Set(reached)].sort()).toEqual([
    ...["answered by emit", "answered by holder-reply", "attempt-ended", "cancelled", "opened"],
    ...["released", "timeout", "updated by post", "updated by request"],
  ]);
});

test("the inbox, the index and the count agree on one request at most for each participant", () => {
  forAllRuns((steps) => {
    const [index, open, usedIds] = [new Set(), new Map(), new Set()];
    for (const { entries, state } of steps) {
      for (const entry of entries) {
        const { opens, closes } = entryIndexOf(entry);
        if (opens) expect(index.has(opens)).toBe(false);
        if (opens) index.add(opens);
        if (closes) expect(index.delete(closes)).toBe(true);

        const { kind, participant, id, updated } = inboxItemOf("w/1", entry) ?? {};
        if (kind === "request") {
          expect(open.get(participant)).toBe(updated && id);
          expect(usedIds.has(id)).toBe(updated === true);
          open.set(participant, id);
          usedIds.add(id);
        } else if (kind === "answered" || kind === "expired") {
          expect(open.get(participant)).toBe(id);
          open.delete(participant);
        }
      }
      expect([index.size, summaryOf(state).openQuestions]).toEqual([open.size, open.size]);
    }
  });
});

test("a wait leaves a request with the latest post, and saying so again adds nothing", () => {
  forAllRuns((steps) => {
    const posts = new Map();
    for (const { command, entries, before, state, now } of steps) {
      const { type, participant, until } = command;
      for (const entry of entries) if (entry.type === "post") posts.set(participant, entry.text);
      if (type !== "request") continue;
      const isPointless =
        before.participants.get(participant).released ||
        before.mailbox.some(({ name }) => name === `${participant}:reply`);
      const { id = expect.any(String) } = before.requests.get(participant) ?? {};
      expect(state.requests.get(participant)).toEqual(
        isPointless
          ? undefined
          : expect.objectContaining({ id, until, text: posts.get(participant) }),
      );
      expect(decide(state, command, now).entries).toEqual([]);
    }
  });
});

test("a reply is one event that closes its request, and any other reply is refused", () => {
  forAllRuns((steps) => {
    for (const { command, entries, refusal, before, state, now } of steps) {
      if (command.type !== "holder-reply") continue;
      const { agent, text, to } = command;
      const { id } = before.requests.get(agent) ?? {};
      if (id === undefined || id !== (to ?? id)) {
        expect([refusal.code, entries]).toEqual(["expired", []]);
        continue;
      }
      expect(entries).toMatchObject([
        { type: "event", event: { name: `${agent}:reply`, data: { text } } },
        { type: "request-ended", id, end: { kind: "answered", text, via: "web" } },
      ]);
      expect(decide(state, command, now).refusal.code).toBe("expired");
    }
  });
});

test("a request outlives a park and a crash, and the stored entries give the same requests", () => {
  forAllRuns((steps) => {
    for (const { command, before, state } of steps) {
      if (command.type !== "end-attempt") continue;
      const failed = command.ending.outcome === "failed";
      expect(state.requests).toEqual(failed ? new Map() : before.requests);
    }
    const stored = JSON.parse(JSON.stringify(steps.flatMap(({ entries }) => entries)));
    expect(stored.reduce(apply, initialState("w/1")).requests).toEqual(steps.at(-1).state.requests);
  });
});

test("a reply that comes after one item's timer never reaches another item", () => {
  const [late, other] = ["parallel#1[0]/", "parallel#1[1]/"];
  let { state } = play([]).at(-1);
  const submit = (command, now) => {
    const decision = decide(state, command, now);
    state = decision.state;
    return decision.refusal?.code;
  };
  const own = { attempt: 1, participant: "a" };
  for (const item of [late, other])
    submit({ ...own, type: "post", step: `${item}post:a#1`, text: item }, 0);
  submit({ ...own, type: "request", item: late, until: 1 }, 0);
  submit({ type: "holder-reply", agent: "a", to: "1.r1", text: "Yes.", via: "web" }, 2);
  submit({ ...own, type: "request", item: other }, 2);
  expect(state.requests.get("a")).toMatchObject({ id: "1.r2", text: other });

  const take = (branch) => {
    const contenders = [{ key: "it", event: "a:reply", branch }];
    return submit({ type: "race", attempt: 1, step: `${branch}race:it#1`, contenders }, 2);
  };
  expect([take(other), take(late)]).toEqual(["not-yet", undefined]);
});
