import { join } from "node:path";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { expect, test, vi } from "vitest";
import { systemClock } from "../clocks/system-clock.ts";
import { harnessHost } from "./harness-host.ts";

test("an agent does not inherit git's repository variables, unless its own `env` sets one", async () => {
  const { root, path: cwd } = scratchRepository();
  const detect = vi.fn(async () => ({ found: false, install: "" }));
  const host = harnessHost({
    harnesses: [{ name: "probe", efforts: [], detect }],
    env: { GIT_DIR: "/caller/.git", GIT_INDEX_FILE: "index", GIT_SSH_COMMAND: "ssh" },
    process: { token: "test", socket: join(root, "a.sock") },
    ...{ clock: systemClock, maxAgents: 1, channels: root, transcripts: join(root, "logs") },
  });
  const agent = { key: "a", runtime: "probe", cwd, env: { GIT_WORK_TREE: cwd } };
  await expect(host.open(agent)).rejects.toThrow("probe");
  await host.close();
  expect(detect).toHaveBeenCalledWith({ GIT_SSH_COMMAND: "ssh", GIT_WORK_TREE: cwd });
});
