import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answer, testWorkflow } from "@awf/testing";
import { expect, onTestFinished, test } from "vitest";
import { release } from "./release.ts";

function repository() {
  const cwd = mkdtempSync(join(tmpdir(), "release-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("init", "--quiet");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("commit", "--quiet", "--allow-empty", "--message", "Start");
  return { cwd, git };
}

const args = { version: "v2.0" };
const agents = { writer: answer("Faster starts.") };
const event = { name: "owner:reply", data: { text: "Yes." } };

test("a typo that is fixed while the run waits holds it, and an upgrade repeats nothing", async () => {
  const { cwd, git } = repository();
  const before = release("Write the relase notes.");
  const after = release("Write the release notes.");

  const earlier = await testWorkflow(before, { args, agents, cwd });
  const woken = await testWorkflow(after, { earlier, wake: true, event });
  expect(woken.held?.code).toBe("changed");

  const upgraded = await testWorkflow(after, { earlier: woken, upgrade: true });
  expect(upgraded.value).toEqual({ notes: "Faster starts.", reply: "Yes." });
  expect(upgraded.rewound).toEqual([]);
  expect(git("tag", "-n")).toMatch(/^v2\.0-rc +Faster starts\.\n$/);
});
