import { expect, onTestFinished, test, vi } from "vitest";
import { promptBox } from "./prompt-box.ts";

const LIMIT_MENU = "❯ 1. Stop and wait for limit to reset\n  2. Upgrade\n  Esc to cancel";

test("the limit's menu gets one Escape while claude is slow to close it, and another if that was lost", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const press = vi.fn();
  const box = promptBox({ screen: async () => LIMIT_MENU, press }, { state: "dialog" });

  for (let look = 0; look < 20; look++) {
    await box.state();
    vi.advanceTimersByTime(100);
  }
  expect(press.mock.calls).toEqual([["Escape"]]);

  vi.advanceTimersByTime(10_000);
  await box.state();
  expect(press).toHaveBeenCalledTimes(2);
});
