import { readFile } from "node:fs/promises";
import { unattendedProject } from "@awf/e2e/unattended-project";
import { expect, test } from "vitest";
import { greetingFor, onSignUp } from "./app.ts";

test("a user is greeted once, however often the app asks", async () => {
  const own = (name: string) => readFile(new URL(name, import.meta.url));
  const { dir } = await unattendedProject({
    "greet.ts": await own("greet.ts"),
    "awf.config.ts": await own("awf.config.ts"),
  });
  expect(await onSignUp(dir, "user-7")).toBe("Started greet/user-7.");
  expect(await onSignUp(dir, "user-7")).toBe("greet/user-7 was started earlier.");
  expect(await greetingFor(dir, "user-7")).toBe("Welcome, user-7!");
});
