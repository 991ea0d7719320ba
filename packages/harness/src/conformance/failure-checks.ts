import { expect, test } from "vitest";
import { type Subject, say, startBench } from "./bench.ts";
import { cutAt, lingeringAfter, noisy } from "./stream-faults.ts";
import { complete, runTurn } from "./turn.ts";

/** Characters of every UTF-8 length, and the two that some line readers take for a line's end. */
const AWKWARD = 'é\u2028😀\u2029"x\n';

/** Checks that a turn survives large input, and noisy or truncated output. */
export function streamChecks(subject: Subject): void {
  test("carries a 500 KB prompt and a long reply unchanged, and no prompt in argv", async () => {
    const prompt = `--long-prompt ${AWKWARD.repeat(34_000)}end`;
    const reply = `begin ${AWKWARD.repeat(10_000)}end`;
    const bench = await startBench(subject, () => say(reply));
    const { text } = await complete(await bench.open(), prompt);
    // Compared as booleans, since a diff of this size helps nobody.
    expect(bench.requests[0]?.prompt.includes(prompt), "the prompt is whole").toBe(true);
    expect(text === reply, "the reply is whole").toBe(true);
    expect(bench.started.flatMap(({ args }) => args).join(" ")).not.toContain("long-prompt");
  });

  test("ignores stray lines and unknown events, and does not wait for an exit", async () => {
    const bench = await startBench(subject, () => say("last-words"));
    const session = await bench.open({
      fault: (child) => noisy(lingeringAfter("last-words")(child)),
    });
    expect((await complete(session, "Speak")).text).toBe("last-words");
    await session.release();
    expect(bench.started.filter(({ running }) => running)).toEqual([]);
  });

  test("a stream cut short fails the turn, though the exit code is 0", async () => {
    const bench = await startBench(subject, () => say("last-words"));
    const session = await bench.open({ fault: cutAt("last-words") });
    const { ending } = await runTurn(session, "Speak");
    expect(ending).toMatchObject({ kind: "failed", retryable: true });
    await session.release();
  });
}

export function providerChecks(subject: Subject): void {
  test("a rate limit is a failure that can be retried", async () => {
    const bench = await startBench(subject, () => ({ kind: "httpError", status: 429 }));
    const { ending } = await runTurn(await bench.open(), "Speak");
    expect(ending).toMatchObject({ kind: "failed", retryable: true });
  });

  test("a refused login is a failure that names the command to log in", async () => {
    const bench = await startBench(subject, () => ({ kind: "httpError", status: 401 }));
    const { ending } = await runTurn(await bench.open(), "Speak");
    expect(ending).toMatchObject({ kind: "failed", retryable: false, login: expect.any(String) });
  });
}
