import { expect, test } from "vitest";
import { GUESS, LASTING, MINUTE, playNight, RACES } from "./test-support/assumptions/night.ts";
import { faultsOf, killsIn, questionsIn } from "./test-support/assumptions/verdict.ts";
import { randomFrom } from "./test-support/random.ts";

// To look into one failure: SEED=123 npx vitest run assumption-simulation
const seeds = process.env.SEED
  ? [Number(process.env.SEED)]
  : Array.from({ length: 150 }, (_, n) => n);

const SHAPES = ["items", "children", "children in items", "stages", "run"];

function planOf(random, shape) {
  const lasting = shape.includes("children") ? LASTING.slice(0, 5) : LASTING;
  const ticket = (n) => {
    const topics = ["x", "y", "z", "w"];
    const ask = () => ["ask", ...topics.splice(0, random.pick([1, 1, 2]))].join(" ");
    const some = (most) =>
      random.times(0, most, () => random.pick(["review", "undoable", random.pick(lasting)]));
    const acts = [...some(1), ask(), ...some(2), ...(random.chance(0.5) ? [ask()] : [])];
    acts.push(...(random.chance(0.7) ? [random.pick(lasting)] : []), ...some(1));
    return {
      key: `t${n}`,
      acts: acts.filter((act, index) => act !== "event" || acts.indexOf(act) === index),
      minutes: random.pick([0, 1, 25]),
      throws: random.chance(0.25),
    };
  };
  return {
    shape,
    tickets: random.times(1, 3, ticket),
    concurrency: random.pick([1, 2, 8]),
    delay: random.pick([0, 10]),
    timeout: random.pick([false, false, "1d"]),
    park: random.chance(0.5),
  };
}

function play(seed) {
  const random = randomFrom(seed);
  const plan = planOf(random, SHAPES[seed % SHAPES.length]);
  let kills = random.pick([0, 0, 1, 3]);
  return playNight(plan, {
    decide: () => ({
      text: random.pick([GUESS, GUESS, "no", "no", plan.timeout ? undefined : GUESS]),
      after: random.pick([...RACES, "5m", "11m", "30m", "1h", "8h", "9h"]),
    }),
    dies: () => kills > 0 && random.chance(0.02) && kills-- > 0,
    downtime: random.pick([0, 2, 90]) * MINUTE,
  });
}

/** The cases that a night met. */
function casesIn({ plan, entries }) {
  const questions = questionsIn(entries);
  const answered = questions.filter(({ assumed, answer }) => assumed >= 0 && answer);
  const verb = ({ overruled }) => (overruled ? "overruled" : "confirmed");
  const pairs = answered.flatMap((first) =>
    questions
      .filter((it) => it.text.startsWith(`${first.text}=`))
      .filter(({ assumed }) => assumed >= 0 && assumed < first.closed)
      .map((second) =>
        second.closed < first.closed
          ? `the second ${verb(second)}, then the first ${verb(first)}`
          : `the first ${verb(first)} while the second was open`,
      ),
  );
  const races = questions.flatMap(({ id, closed, assumed }) => {
    const { asks } = entries.find((it) => it.id === id);
    if (plan.delay === 0 || entries[closed].at !== asks.assumeAt) return [];
    return `${assumed < 0 ? "the answer" : "the delay"} won the race`;
  });
  const how = ({ closed }) =>
    entries.slice(0, closed).findLast(({ type }) => type.startsWith("attempt-")).ending?.outcome ??
    "live";
  return [
    ...answered.map((it) => `${plan.shape}, ${how(it)}, ${verb(it)}`),
    ...pairs,
    ...races,
    ...(killsIn(entries) > 0 ? ["killed"] : []),
    ...(entries.some(({ end }) => end?.kind === "stands") ? ["stood"] : []),
  ];
}

test("in random nights, nothing comes out of a branch but the work on its final answers", async () => {
  const reached = new Set();
  const failures = [];
  for (const seed of seeds) {
    const night = await play(seed).catch((error) => void failures.push(`seed ${seed}: ${error}`));
    if (!night) continue;
    const faults = faultsOf(night);
    failures.push(...faults.slice(0, 1).map((fault) => `seed ${seed}: ${fault}`));
    if (faults.length === 0) for (const met of casesIn(night)) reached.add(met);
  }
  expect(failures).toEqual([]);
  if (seeds.length === 1) return;
  const wanted = ["confirmed", "overruled"].flatMap((verb) => [
    ...SHAPES.flatMap((shape) => [`${shape}, parked, ${verb}`, `${shape}, live, ${verb}`]),
    `the first ${verb} while the second was open`,
    `the second ${verb}, then the first confirmed`,
    `the second ${verb}, then the first overruled`,
  ]);
  wanted.push("the answer won the race", "the delay won the race", "killed", "stood");
  expect(wanted.filter((it) => !reached.has(it))).toEqual([]);
});
