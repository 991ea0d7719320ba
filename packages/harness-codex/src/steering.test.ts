import { say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

test("a word that comes as the model writes its last message is read in that turn, once", async () => {
  const { open, model } = await realCodex(async ({ prompt }) => {
    if (prompt !== "go") return say(`read: ${prompt}`);
    expect(await session.steer?.("Use tabs")).toBe(true);
    return say("Done");
  });
  const session = await open();
  expect(await session.steer?.("too early")).toBe(false);
  const { progress, ending } = await runTurn(session, "go");

  expect(ending).toEqual({ kind: "completed" });
  expect(progress.at(-1)).toEqual({ kind: "text", text: "read: Use tabs" });
  expect(model.requests.map(({ prompt }) => prompt)).toEqual(["go", "Use tabs"]);
  expect(await session.steer?.("too late")).toBe(false);
});

test("a word that comes before codex has announced the turn is read in it", async () => {
  const session = await (await realCodex(({ prompt }) => say(prompt))).open();
  const turn = runTurn(session, "go");
  expect(await session.steer?.("Use tabs")).toBe(true);
  expect((await turn).progress.at(-1)).toEqual({ kind: "text", text: "Use tabs" });
});

test("a word that races the turn's end is read in that turn exactly when it was taken", async () => {
  const { open, model } = await realCodex(({ prompt }) => say(prompt));
  const session = await open();
  for (let delay = 0; delay < 20; delay++) {
    const word = `word ${delay}`;
    let taken: boolean | undefined;
    await runTurn(session, "go", undefined, async (event) => {
      if (event.kind !== "text" || event.text !== "go") return;
      await new Promise((resolve) => setTimeout(resolve, delay));
      taken = await session.steer?.(word);
    });
    expect(model.requests.at(-1)?.prompt).toBe(taken ? word : "go");
  }
});
