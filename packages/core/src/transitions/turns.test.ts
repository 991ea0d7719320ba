import { expect, test } from "vitest";
import type { AttemptCommand } from "../commands.ts";
import { decide } from "../decide.ts";
import { initialState } from "../state.ts";
import { NO_USAGE } from "../values/usage.ts";

test("a later attempt is not charged for the time that a turn's process was paused", () => {
  const launch = { file: "w.ts", cwd: "/", args: null };
  let { state } = decide(initialState("w/1"), { type: "start-attempt", launch }, 0);
  const submit = (at: number, command: AttemptCommand) => {
    ({ state } = decide(state, { ...command, attempt: 1 }, at));
  };
  const agent = "a";
  submit(0, { type: "open-agent", agent, runtime: { harness: "h", resumes: true } });
  submit(0, { type: "start-operation", agent, task: { step: "s", hash: "h", prompt: "Go." } });
  submit(1000, { type: "start-turn", agent, kind: "first" });
  const end = { ending: "completed", heard: true, usage: NO_USAGE, pausedMs: 7000 } as const;
  submit(10_000, { type: "end-turn", agent, ...end });
  expect(state.agents.get(agent)?.operation?.workedMs).toBe(2000);
});
