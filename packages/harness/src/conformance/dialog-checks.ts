import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assert, expect, onTestFinished, vi } from "vitest";
import type { Answer, Session, TurnEvent } from "../contract.ts";
import { type Subject, say, startBench } from "./bench.ts";
import { attachToPane, PATIENTLY } from "./person.ts";
import { testIf } from "./test-if.ts";
import { complete, NEVER_ABORTED, runTurn } from "./turn.ts";

/** Checks the dialogs that a terminal interface shows: permissions, menus and folder trust. */
export function dialogChecks(subject: Subject): void {
  const { settings, writeOutside, writeFromSandbox, menu, trust } = subject.fixture.pane ?? {};

  testIf(writeOutside)("a write outside takes a permission, except at full", async () => {
    assert(writeOutside);
    const outside = outsideFolder();
    const { bench, session } = await attachToPane(subject, ({ prompt, step }) =>
      step ? say("ok") : writeOutside(join(outside, prompt.trim())),
    );
    async function write(writer: Session, name: string, answer: Answer) {
      const asked: string[] = [];
      let last: TurnEvent | undefined;
      for await (last of writer.turn(name, NEVER_ABORTED)) {
        if (last.kind !== "permission") continue;
        asked.push(last.text);
        expect(await writer.answer?.(last.id, answer)).toBe(true);
      }
      expect(last?.kind === "ending" && last.ending).toEqual({ kind: "completed" });
      return { asked, written: existsSync(join(outside, name)) };
    }
    const asked = [expect.stringContaining(outside)];
    const no = { kind: "decline", message: "not-allowed-today" } as const;
    expect(await write(session, "refused", no)).toEqual({ asked, written: false });
    expect(bench.lastRead()).toContain(no.message);
    expect(await write(session, "allowed", { kind: "allow" })).toEqual({ asked, written: true });
    const full = await bench.open({ permissions: { level: "full" } });
    expect(await write(full, "unasked", no)).toEqual({ asked: [], written: true });
  });

  testIf(writeFromSandbox)("its own sandbox is on, and lets it write in its folder", async () => {
    assert(writeFromSandbox);
    const { bench, session } = await attachToPane(subject, ({ step }) =>
      step < paths.length ? writeFromSandbox(String(paths[step])) : say("ok"),
    );
    const paths = [join(outsideFolder(), "file"), join(bench.cwd, "file")];
    await complete(session, "Write");
    expect(paths.map((path) => existsSync(path))).toEqual([false, true]);
  });

  testIf(menu)("a menu that a person left open blocks the turn, and is not typed in", async () => {
    assert(menu);
    const { bench, session, pane, type } = await attachToPane(subject, () => say("ok"));
    await type(menu.command);
    await pane.press("Enter");
    await expect.poll(pane.screen, PATIENTLY).toContain(menu.shows);
    const { ending } = await withFastClock(() => runTurn(session, "too-early"));
    expect(ending).toEqual({ kind: "blocked", reason: expect.stringContaining(pane.attach) });
    expect(await pane.screen()).toContain(menu.shows);

    await pane.press("Escape");
    await expect.poll(pane.screen, PATIENTLY).not.toContain(menu.shows);
    await complete(session, "Go on");
    expect(bench.lastRead()).not.toContain("too-early");
  });

  testIf(settings)("the user's settings are as they were", async () => {
    const { session, testHome } = await attachToPane(subject, () => say("ok"));
    await complete(session, "Speak");
    const { before, now } = testHome.settings();
    expect(now).toEqual(before);
  });

  testIf(trust)("a question of trust blocks the turn, until a person answers it", async () => {
    assert(trust);
    const cwd = outsideFolder();
    for (const [name, content] of Object.entries(trust.files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    }
    const bench = await startBench(subject, () => say("ok"));
    const testHome = subject.panesIn?.();
    assert(testHome);
    const earlier = testHome.lastPane;
    const screen = async () => (testHome.lastPane === earlier ? "" : testHome.lastPane?.screen());
    const opening = bench.open({ cwd });
    await expect.poll(screen, PATIENTLY).toMatch(/trust.*\?/i);
    const session = await withFastClock(() => opening);
    const { ending } = await withFastClock(() => runTurn(session, "too-early"));
    const reason = expect.stringMatching(/attach -t %\d+\n.*trust/is);
    expect(ending).toEqual({ kind: "blocked", reason });

    for (const key of trust.keys) {
      const before = await screen();
      await testHome.lastPane?.press(key);
      await expect.poll(screen, PATIENTLY).not.toBe(before);
    }
    await complete(session, "Go on");
    expect(bench.lastRead()).not.toContain("too-early");
  });
}

/** Avoids the temp folder: a sandbox may allow writes there, and the fixture trusts part of it. */
function outsideFolder(): string {
  const folder = realpathSync(mkdtempSync("/var/tmp/awf-conformance-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Runs `work` with `performance.now` twenty times as fast, so a session times out sooner. */
async function withFastClock<T>(work: () => Promise<T>): Promise<T> {
  const now = performance.now.bind(performance);
  const start = now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 19 * (now() - start));
  return work().finally(() => clock.mockRestore());
}
