import { expect, test } from "vitest";
import { GUESS, playNight } from "./test-support/assumptions/night.ts";
import { faultsOf } from "./test-support/assumptions/verdict.ts";

const twice = { key: "t0", acts: ["ask x", "ask y", "land"], minutes: 1 };
/** Its answer comes as the delay ends, and its review is under way when the others come. */
const racing = { key: "t1", acts: ["ask x", "review", "step"], minutes: 50, throws: true };

/** `x` and `y` are the lead's `[text, after]` for the first ticket's questions. */
test.each([
  ["items", false, { x: ["no", "60m"], y: [GUESS, "30m"] }, "t0 x=no y=guess"],
  ["children", true, { x: [GUESS, "8h"], y: ["no", "4h"] }, "t0 x=guess y=no"],
  ["stages", false, { x: [GUESS, "4h"], y: ["no", "8h"] }, "t0 x=guess y=no"],
  ["run", true, { x: ["no", "4h"], y: [GUESS, "8h"] }, "t0 x=no y=guess"],
])(
  "%s (park: %s) with %j let out no guess, wherever killed",
  async (shape, park, replies, work) => {
    const tickets = shape === "items" ? [twice, racing] : [twice];
    const decide = (question) => {
      const [text, after] = question === "t1 x" ? [GUESS, "just after"] : replies[question.at(-1)];
      return { text, after };
    };
    const sweep = async (cut) => {
      const points = [];
      const plan = { shape, park, tickets, delay: 10, timeout: false };
      // A kill before an append leaves the record as one after the append before it does.
      const dies = (point) => /after an append|turn/.test(point) && points.push(point) === cut;
      const night = await playNight(plan, { decide, dies });
      return { ...night, points };
    };
    const whole = await sweep();
    expect(faultsOf(whole)).toEqual([]);
    expect(whole.ending.value[0]).toBe(work);

    for (const [index, point] of whole.points.entries()) {
      const where = `killed at point ${index + 1}, ${point}`;
      const killed = await sweep(index + 1).catch((cause) => {
        throw new Error(`${where}: ${cause.message}`, { cause });
      });
      expect(faultsOf(killed), where).toEqual([]);
      expect(killed.ending, where).toEqual(whole.ending);
    }
  },
);
