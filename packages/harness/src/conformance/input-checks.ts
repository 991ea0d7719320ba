import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Subject, say, startBench } from "./bench.ts";
import { testIf } from "./test-if.ts";
import { complete, NEVER_ABORTED, readTurn } from "./turn.ts";

/** Each of these is a command in one of the CLIs when a person types it. */
const LIKE_COMMANDS = [
  "/status returns 500",
  " /compact",
  "!touch ran-as-a-command",
  "# A heading",
  "--help",
  "exit",
  "Ask @secret.txt about $skill",
];

/** One red pixel. */
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

/** Checks that the model gets a prompt as text, and an image as an image. */
export function inputChecks(subject: Subject): void {
  test("any prompt reaches the model as text, whatever it starts with or holds", async () => {
    const bench = await startBench(subject, () => say("ok"));
    writeFileSync(join(bench.cwd, "secret.txt"), "never-asked-for");
    const session = await bench.open();
    for (const prompt of LIKE_COMMANDS) {
      await complete(session, prompt);
      expect(bench.requests.at(-1)?.prompt).toContain(prompt.trim());
    }
    expect(existsSync(join(bench.cwd, "ran-as-a-command")), "a prompt ran").toBe(false);
    expect(bench.lastRead().includes("never-asked-for"), "a named file was sent").toBe(false);

    // A provider refuses JSON with half of a surrogate pair, in this request and every later one.
    await complete(session, "before \ud83d half, \0 nul, \u2028 separator, \u001b[201~ after");
    expect(bench.requests.at(-1)?.prompt).toMatch(/before.*half.*nul.*separator.*after/s);
    expect(bench.lastRead().includes("\\ud83d"), "half a pair was sent").toBe(false);
  });

  testIf(subject.fixture.takesImages)("sends an image to the model as an image", async () => {
    const bench = await startBench(subject, () => say("ok"));
    const path = join(bench.cwd, "a screenshot.png");
    writeFileSync(path, PNG, "base64");
    const session = await bench.open();
    const images = [{ path, mediaType: "image/png" as const }];
    const { ending } = await readTurn(session.turn("What is this?", NEVER_ABORTED, { images }));
    expect(ending).toEqual({ kind: "completed" });
    expect(bench.requests.at(-1)?.prompt).toContain("What is this?");
    expect(bench.lastRead().includes(PNG.slice(0, 32)), "the image was sent").toBe(true);
  });
}
