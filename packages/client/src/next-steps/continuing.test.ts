import { expect, test } from "vitest";
import { continueLaunch } from "./continuing.ts";
import { holdSteps } from "./steps.ts";

const goOn = (way = {}, more: string[] = []) =>
  continueLaunch("flow/r1", { file: "/app/flow.ts", cwd: "/app" }, { flags: [], ...way }, more);

test("a step says when it has flags that a retry cannot pass, also once a hold has recorded it", () => {
  const steps = [goOn(), goOn({ repeated: true }), goOn({ fromStage: "auth/review" })];
  expect(steps.map(({ needsFlags }) => needsFlags)).toEqual([undefined, undefined, true]);
  expect(goOn({}, ["--budget", "2usd"]).needsFlags).toBe(true);
  const held = steps.flatMap(({ command }) =>
    holdSteps({ code: "changed", why: "", next: command }),
  );
  expect(held).toEqual(steps);
});
