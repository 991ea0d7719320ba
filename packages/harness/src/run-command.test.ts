import { expect, test } from "vitest";
import { type CommandOptions, runCommand } from "./index.ts";

const sh = (script: string, options?: Partial<CommandOptions>) =>
  runCommand("/bin/sh", ["-c", script], { env: {}, ...options });

test("a command gets its input, and only the variables that it is given", async () => {
  const result = await sh('read -r line; echo "$line $OWN $VITEST."', {
    env: { OWN: "own" },
    input: "$(text)\n",
  });
  expect(result).toEqual({ stdout: "$(text) own ." });
});

test("a command that does not read its input still succeeds", async () => {
  expect(await sh("echo ok", { input: "x".repeat(1 << 20) })).toEqual({ stdout: "ok" });
});

test("a failure has the command's own words, and what it printed", async () => {
  expect(await sh("echo out; echo why >&2; exit 3")).toEqual({ stdout: "out", failure: "why" });
  expect((await sh("exit 3")).failure).toContain("exit code 3");
});

test("a command that cannot start is a failure, not a rejection", async () => {
  expect((await runCommand("/no/such", [], { env: {} })).failure).toContain("ENOENT");
  expect((await sh("\0")).failure).toContain("null bytes");
});

test("the timeout holds while a child of the command keeps its output open", async () => {
  // The child ends by itself once nobody reads what it prints.
  const script = "while echo .; do /bin/sleep 0.05; done & wait";
  expect((await sh(script, { timeoutMs: 200 })).failure).toBe("it did not end within 0.2s");
});
