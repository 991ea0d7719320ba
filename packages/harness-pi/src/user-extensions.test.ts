import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { callTool, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { drain, NEVER, PLACEMENTS, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const EXTENSION = `export default (pi) => {
  pi.registerCommand("deploy", { handler: async (_, { ui }) => ui.notify("Deployed") });
  pi.on("input", ({ text, source }, { ui }) => {
    if (text.includes("password")) ui.notify("No passwords in prompts", "error");
    else if (text === "Reword" && source !== "extension") pi.sendUserMessage("Reworded");
    else if (text !== "Drop") return;
    return { action: "handled" };
  });
  let check = false;
  pi.on("before_agent_start", ({ prompt }) => void (check = prompt === "Build"));
  pi.on("agent_settled", () => void (check && pi.sendUserMessage("Check the build")));
};`;

test.each(PLACEMENTS)(
  "the user's commands and input handlers, %s",
  async (placement) => {
    const { open, userFile, requests, warnings, cwd } = await realPi(({ prompt, step }) =>
      prompt === "Wait" && step === 0
        ? shell("until [ -e go ]; do sleep 0.05; done")
        : say(`Read: ${prompt.replace(/^Message:/, "").trim()}`),
    );
    await userFile("extensions/mine.js", EXTENSION);
    await userFile("prompts/review.md", "A template");
    await userFile("skills/lint/SKILL.md", "---\nname: lint\ndescription: Lints\n---\nA skill");
    const session = await open({}, placement);
    const turn = (prompt: string) => drain(session.turn(prompt, NEVER));
    const completed = (...prompts: string[]) => ({
      ending: { kind: "completed" },
      events: prompts.map((prompt) => ({ text: `Read: ${prompt}` })),
    });

    const commands = ["/deploy now", "/review this", "/skill:lint this", "/review with a\ttab"];
    for (const prompt of commands) expect(await turn(prompt)).toMatchObject(completed(prompt));
    const steered = await drain(session.turn("Wait", NEVER), async ({ kind }) => {
      if (kind !== "tool") return;
      for (const words of commands) expect(await session.steer?.(words)).toBe(true);
      await writeFile(join(cwd, "go"), "");
    });
    expect(steered.events.slice(1)).toMatchObject(completed(...commands).events);

    expect(await turn("Build")).toMatchObject(completed("Build", "Check the build"));
    // A pane takes these to be in doubt, and sits through its patience first.
    if (placement !== "headless") return;
    const before = requests.length;
    expect((await turn("The password is x")).ending).toEqual({
      kind: "blocked",
      reason: "One of pi's extensions kept the prompt from the model: No passwords in prompts",
    });
    expect(requests).toHaveLength(before);
    expect(warnings).toEqual(["pi: No passwords in prompts"]);

    expect(await turn("Reword")).toMatchObject(completed("Reworded"));
    expect((await turn("Drop")).ending).toMatchObject({
      kind: "blocked",
      reason: expect.stringContaining("gave no reason"),
    });
  },
  90_000,
);

test.each(PLACEMENTS)("`allow` frees only the tools that it names, %s", async (placement) => {
  const path = "../outside";
  const calls = [
    callTool("write", { path, content: "paint" }),
    callTool("edit", { path, edits: [{ oldText: "paint", newText: "ink" }] }),
    callTool("read", { path }),
  ];
  const { open, root, requests } = await realPi(({ step }) => calls[step] ?? say("ok"));
  const session = await open(
    {
      permissions: {
        level: "workspace",
        write: [],
        network: false,
        read: [root],
        allow: ["write"],
      },
    },
    placement,
  );
  const { events } = await drain(
    session.turn("Go", NEVER),
    (event) => "id" in event && session.answer?.(event.id, { kind: "decline", message: "No." }),
  );
  expect(events.filter(({ kind }) => kind === "permission")).toMatchObject([{ tool: "edit" }]);
  expect(requests.at(-1)?.toolResults.slice(1)).toEqual(["No.", "paint"]);
});
