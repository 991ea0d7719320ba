import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listPanes } from "../panes/server.ts";
import { findTmux, runTmux } from "../panes/tmux.ts";
import { type Subject, say, shell } from "./bench.ts";
import { attachToPane, PATIENTLY } from "./person.ts";
import { complete, runTurn } from "./turn.ts";

/** Checks pasting into a terminal, and sharing it with a person who types. */
export function paneChecks(subject: Subject): void {
  const { harness } = subject;

  test("a short prompt is pasted whole, whatever it ends with", async () => {
    const { bench, session, testHome } = await attachToPane(subject, () => say("ok"));
    const signs = testHome.signsOfLife;
    const long = `# Task\n\n${'  a "line" of é😀 $HOME;\n\n'.repeat(250)}end`;
    for (const prompt of [long, "ends with \\", "ends with @folder"]) {
      await complete(session, prompt);
      expect(bench.requests.at(-1)?.prompt).toContain(prompt);
    }
    expect(testHome.signsOfLife).toBeGreaterThan(signs);
  });

  test("a 100 KB prompt with tabs and blank lines arrives unchanged, as does one like a command", async () => {
    const reply = `begin ${'é\u2028😀"x\n'.repeat(2000)}end`;
    const { bench, session } = await attachToPane(subject, (request) => {
      const file = /"(\/[^"]+\.md)"/.exec(request.prompt.slice(-1000))?.[1];
      return request.step || !file ? say(reply) : shell(`cp ${file} ${bench.channel}/prompt`);
    });
    const big = `--long-prompt\n${"\tcolumn\té😀\n\n\n  two \r\n".repeat(4600)}end`;
    for (const prompt of [big, "!touch ran\n\ttabbed"]) {
      const { text } = await complete(session, prompt);
      const request = bench.requests.at(-1);
      const got = request?.step ? readFileSync(`${bench.channel}/prompt`, "utf8") : request?.prompt;
      // Compared as booleans, since a diff of this size helps nobody.
      expect(got?.endsWith(prompt), "the prompt is whole").toBe(true);
      expect(text === reply, "the reply is whole").toBe(true);
    }
    expect(existsSync(join(bench.cwd, "ran"))).toBe(false);
    expect(bench.started.flatMap(({ args }) => args).join(" ")).not.toContain("long-prompt");
  });

  test("a prompt waits for a person's own turn, and takes neither its reply nor their draft", async () => {
    const theirs = gate();
    const { bench, session, pane, type, modelReads } = await attachToPane(
      subject,
      async ({ prompt }) =>
        prompt.includes("our-words") ? say("for-us") : theirs.passed.then(() => say("for-them")),
    );
    await type("their-words");
    await pane.press("Enter");
    await modelReads("their-words");
    await type("their-draft");
    const turn = complete(session, "our-words");
    theirs.open();
    expect((await turn).text).toBe("for-us");
    expect(bench.lastRead()).not.toContain("their-draft");
    await pane.press("C-u");
  });

  test("a shell command that a person has begun to type does not swallow the prompt", async () => {
    const { bench, session, pane, type } = await attachToPane(subject, () => say("ok"));
    for (const command of ["", "echo begun"]) {
      const before = await pane.screen();
      await pane.press("!");
      await expect.poll(pane.screen, PATIENTLY).not.toBe(before);
      await type(command);
      await complete(session, "touch ran");
      expect(bench.requests.at(-1)?.prompt.trim()).toBe("touch ran");
      await pane.press("C-u");
    }
  });

  test("what a person sends during a turn reaches the model, and the turn completes", async () => {
    const sent = gate();
    const { session, pane, type, modelReads } = await attachToPane(subject, ({ prompt }) =>
      sent.passed.then(() => say(prompt.includes("next-prompt") ? "for-the-next" : "ok")),
    );
    const turn = complete(session, "held-prompt");
    await modelReads("held-prompt");
    await type("words-meanwhile");
    await pane.press("Enter");
    sent.open();
    await turn;
    await modelReads("words-meanwhile");
    expect((await complete(session, "next-prompt")).text).toMatch(/for-the-next$/);
  });

  test("Escape interrupts the turn, before the model's first word or after, and the pane goes on", async () => {
    const replies = [new Promise<never>(() => {}), shell("touch begun; sleep 600")];
    const { bench, session, pane, modelReads } = await attachToPane(
      subject,
      () => replies.shift() ?? say("ok"),
    );
    const begun = () => expect.poll(() => existsSync(`${bench.cwd}/begun`), PATIENTLY).toBe(true);
    for (const underWay of [() => modelReads("to-be-stopped"), begun]) {
      const turn = runTurn(session, "to-be-stopped");
      await underWay();
      await pane.press("Escape");
      expect((await turn).ending).toEqual({ kind: "interrupted" });
    }
    expect(session.alive).toBe(true);
    expect((await complete(session, "after-escape")).text).toBe("ok");
  });

  test("closing the pane fails the turn for good, and the session can be resumed", async () => {
    const replies = [new Promise<never>(() => {})];
    const { bench, session, testHome, modelReads } = await attachToPane(
      subject,
      () => replies.shift() ?? say("ok"),
    );
    const turn = runTurn(session, "to-be-closed");
    await modelReads("to-be-closed");
    const server = { tmux: await findTmux(process.env), socket: testHome.socket };
    for (const { pane } of await listPanes(server))
      await runTmux(server, [["kill-pane", "-t", pane]]);

    const closed = { kind: "failed", retryable: false, reason: expect.stringContaining("closed") };
    expect((await turn).ending).toEqual(closed);
    expect(session.alive).toBe(false);
    expect((await runTurn(session, "Too late")).ending).toEqual(closed);
    await session.release();
    if (!harness.resumes) return;

    // Resume headless, which also checks that usage is counted right after a change of placement.
    const headless = await harness.open(bench.options({ resume: session.ref }));
    const { usage } = await complete(headless, "headless-prompt");
    expect(bench.lastRead()).toContain("to-be-closed");
    const back = await complete(await bench.reopen(headless), "Back in a pane");
    expect(bench.lastRead()).toContain("headless-prompt");
    const outputTokens = subject.fixture.usagePerReply?.outputTokens ?? 0;
    expect([usage, back.usage]).toMatchObject([{ outputTokens }, { outputTokens }]);
  });
}

function gate(): { readonly passed: Promise<void>; open(): void } {
  let open = () => {};
  const passed = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { passed, open };
}
