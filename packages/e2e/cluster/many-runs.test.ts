import { expect, inject, test, vi } from "vitest";
import { ASKING_WORKFLOW, askAndAnswer } from "../../../scripts/cluster/load.mjs";
import { team } from "./machines.ts";

test("200 runs each ask, park and complete over two workers, on the worker where they began", async () => {
  const files = { "asking.ts": ASKING_WORKFLOW };
  const { machine, entries, workersOf } = await team(files, { lease: "2m" });
  const [one, two, desk] = await Promise.all(["one", "two", "desk"].map((name) => machine(name)));
  await Promise.all([one.worker(), two.worker()]);
  vi.stubEnv("AWF_HOME", desk.env.AWF_HOME);
  vi.stubEnv("DATABASE_URL", inject("postgres"));
  vi.stubEnv("TEMPORAL_ADDRESS", inject("temporal"));

  const refs = Array.from({ length: 200 }, (_, n) => `asking/${n}`);
  await askAndAnswer(desk.dir, refs);

  const places = new Set<string>();
  for (const ref of refs) {
    expect(await entries(ref, "attempt-ended")).toMatchObject([
      { ending: { outcome: "parked" } },
      { ending: { outcome: "completed", value: `Ship ${ref}.` } },
    ]);
    places.add((await workersOf(ref)).join(" then "));
  }
  expect([...places].sort()).toEqual(["one then one", "two then two"]);
}, 900_000);
