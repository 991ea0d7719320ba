import { randomUUID } from "node:crypto";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type Answer, createProcessOwner, type Session } from "@awf/harness";
import { callTool, type Script, say, USAGE_PER_REPLY } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { scratchOpencode } from "../test-support/scratch.ts";
import { acpHarness } from "./harness.ts";

const harness = acpHarness({ name: "opencode", command: "opencode", args: ["acp"] });

async function setUp(script: Script) {
  const { cwd, env, folder, requests } = await scratchOpencode(script);
  const owner = createProcessOwner({ token: randomUUID() });
  onTestFinished(owner.endAll);
  const options = {
    cwd,
    env,
    channel: await folder("channel"),
    scratch: await folder("scratch"),
    permissions: { level: "full" } as const,
    skills: [],
    spawn: owner.spawner({ cwd, env }),
    signal: new AbortController().signal,
  };
  return { options, folder, requests };
}

/** Runs a turn, giving `answer` to each request for permission, or interrupting at the first. */
async function run(session: Session, prompt: string, answer?: Answer) {
  const stop = new AbortController();
  const asked: string[] = [];
  for await (const event of session.turn(prompt, stop.signal)) {
    if (event.kind === "ending") return { asked, ending: event.ending.kind, usage: event.usage };
    if (event.kind !== "permission") continue;
    asked.push(event.text);
    if (!answer) stop.abort();
    else expect(await session.answer?.(event.id, answer)).toBe(true);
    expect(await session.answer?.(event.id, { kind: "allow" })).toBe(false);
  }
  throw new Error("The turn had no ending.");
}

test("asks for what the permissions do not cover, and tells the model why it was refused", async () => {
  const { options, folder, requests } = await setUp(({ prompt, step }) => {
    const filePath = /^Write (.*)/.exec(prompt)?.[1];
    return filePath && step === 0 ? callTool("write", { filePath, content: "x" }) : say("ok");
  });
  const [granted, outside] = [await folder("granted"), await folder("granted-not")];
  const permissions = { level: "workspace", write: [granted], network: false } as const;
  const session = await harness.open({ ...options, permissions });
  const write = async (path: string, answer?: Answer) => ({
    ...(await run(session, `Write ${path}`, answer)),
    written: existsSync(path),
  });

  expect(await write(join(granted, "a"))).toMatchObject({ asked: [], written: true });

  const path = join(outside, "b");
  const refused = await write(path, { kind: "decline", message: "not-today" });
  const asked = [expect.stringContaining(path)];
  expect(refused).toMatchObject({ asked, ending: "completed", written: false });
  expect(requests.at(-1)?.prompt).toContain("not-today");
  const allowed = await write(path, { kind: "allow" });
  expect(allowed).toMatchObject({ asked: refused.asked, ending: "completed", written: true });

  symlinkSync(outside, join(granted, "link"));
  const interrupted = await write(join(granted, "link", "c"));
  expect(interrupted).toMatchObject({ ending: "interrupted", written: false });
});

test("sets model and effort, sends a path as a prompt, and leaves an unknown cost out", async () => {
  const { options, requests } = await setUp(() => say("ok"));
  const session = await harness.open({ ...options, model: "scripted/unpriced", effort: "high" });

  expect((await run(session, "/var/log is full")).usage).toEqual(USAGE_PER_REPLY);
  const prompt = expect.stringContaining("/var/log is full");
  expect(requests).toMatchObject([{ prompt, model: "scripted/unpriced", effort: "high" }]);
});

test("an unknown model is refused with the ones there are", async () => {
  const { options } = await setUp(() => say("ok"));

  await expect(harness.open({ ...options, model: "gone" })).rejects.toThrow(
    'opencode has no model "gone". Choose from: scripted/priced, scripted/unpriced.',
  );
});
