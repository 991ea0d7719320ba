import { expect, test } from "vitest";
import { AWF_BIN, jsonLines } from "../test-support/index.ts";
import { REHEARSE, rehearsedProject, rehearsedView } from "../test-support/rehearsed-view.ts";
import { startInTmux } from "../test-support/tmux.ts";

const ONE = `return work("scout");`;
const ASKS = `return (await turn.ask("Which for " + turn.agent + "?", { options: ["red", "blue"] })) ?? "nobody";`;

/** `first` and `second` each ask `lead`, in that order. Both questions are open on return. */
async function twoQuestionsToLead() {
  const view = await rehearsedView(
    `const lead = await wf.participants.connect({ key: "lead" });
    return wf.parallel(["first", "second"], async (key) => {
      const agent = await wf.agents.open({ key, runtime: "codex" });
      await wf.messages.allow({ from: agent, to: lead, purpose: "Ask." });
      if (key === "second") await until("go");
      return (await agent.run({ prompt: "Go." })).outcome.value;
    });`,
    `return (await turn.send("lead", "Which?", { awaitReply: true, options: ["red", "blue"] })).text;`,
  );
  await view.shows("reply to first ›");
  await view.project.write({ go: "" });
  await view.shows("1 more waiting");
  return view;
}

test("an own question has numbered options, and a number picks one", async () => {
  const view = await rehearsedView(ONE, ASKS);
  await view.shows(/Which for scout\?\s+1\. red\s+2\. blue\s+answer scout ›\s+enter answer/);
  expect(view.screen().match(/scout asks/g)).toHaveLength(1);
  view.type("2\r");
  expect(await view.result()).toBe("blue");
});

test("the workflow's questionnaire takes an empty line for the default", async () => {
  const view = await rehearsedView(
    `const schema = z.object({ retries: z.number().default(3), name: z.string() });
    return wf.agents.human("Settings", { schema });`,
    "",
  );
  await view.shows(/retries.*answer awf ›/s);
  view.press("Enter");
  await view.shows(/name.*answer awf ›/s);
  view.enter("night");
  expect(await view.result()).toEqual({ retries: 3, name: "night" });
});

test("two agents ask at once, and each gets its own answer", async () => {
  const view = await rehearsedView(`return wf.parallel(["a", "b"], (key) => work(key));`, ASKS);
  await view.shows("1 more waiting");
  const order = view.screen().includes("answer a ›") ? ["a", "b"] : ["b", "a"];
  for (const key of order) {
    await view.shows(`answer ${key} ›`);
    view.enter(`for ${key}`);
  }
  expect(await view.result()).toEqual(["for a", "for b"]);
});

test("/afk releases the question on screen and the next, until /afk off", async () => {
  const view = await rehearsedView(
    `return [await work("a"), await work("b"), await until("back").then(() => work("c"))];`,
    ASKS,
  );
  await view.shows("answer a ›");
  view.enter("/afk");
  await view.shows(/b answered.*^afk · /ms);
  view.enter("/afk off");
  await view.shows(/^enter sends/m);
  await view.project.write({ back: "" });
  await view.shows("answer c ›");
  view.enter("green");
  expect(await view.result()).toEqual(["nobody", "nobody", "green"]);
});

test.each([[["exec"]], [["run", "--afk"]], [["run", "--json"]]])(
  "nobody answers under awf %j, even in a terminal",
  async (words) => {
    const project = await rehearsedProject(ONE, ASKS);
    const terminal = startInTmux([process.execPath, AWF_BIN, ...words, ...REHEARSE], project);
    await expect.poll(terminal.screen).toMatch(/"nobody".*exited 0/s);
  },
);

test("an empty line leaves a question open, and a pasted block answers the next", async () => {
  const view = await twoQuestionsToLead();
  view.press("Enter");
  await view.shows(/answer: awf reply flow\/r1 first --to 1\.1 '…'.*reply to second ›/s);
  view.paste("one\n\ttwo\n");
  await view.shows("one↵ two↵");
  view.press("Enter");
  await view.shows("second answered");
  expect((await view.project.awf(["reply", "r1", "first", "late"])).code).toBe(0);
  expect(await view.result()).toEqual(["late", "one\n\ttwo"]);
});

test("when another holder answers first it says so, and what was half typed goes nowhere", async () => {
  const view = await twoQuestionsToLead();
  view.type("half");
  await view.shows("half");
  await view.project.awf(["reply", "r1", "first", "theirs"]);
  await view.shows(/another holder answered 1\.1 first.*reply to second ›/s);
  view.enter("1");
  expect(await view.result()).toEqual(["theirs", "red"]);
  const inbox = jsonLines((await view.project.awf(["inbox", "--json"])).stdout);
  expect(inbox.filter(({ kind }) => kind === "answered")).toMatchObject([
    { via: "command" },
    { via: "terminal" },
  ]);
});

test("the line is edited by whole characters, and the cursor stands where it should", async () => {
  const view = await rehearsedView(ONE, ASKS);
  await view.shows("answer scout ›");
  view.type("日本x語");
  view.press("Left", "BSpace");
  await view.shows("› 日本語");
  expect(view.describe("#{cursor_x}")).toBe(String("answer scout › ".length + 4));
  view.press("Home");
  view.enter("é ");
  expect(await view.result()).toBe("é 日本語");
});

test("Ctrl-C with a question up cancels, and gives the terminal back", async () => {
  const project = await rehearsedProject(ONE, ASKS);
  const script = `stty -g > before; awf run ${REHEARSE.join(" ")}; code=$?; stty -g > after; exit $code`;
  const terminal = startInTmux(["sh", "-c", script], project);
  await expect.poll(terminal.screen).toContain("enter answer");
  terminal.press("C-c");
  await expect.poll(terminal.screen).toContain("exited 130");
  expect(await project.read("after")).toBe(await project.read("before"));
  expect(terminal.screen()).not.toContain("enter answer");
  expect(terminal.describe("#{cursor_flag}")).toBe("1");
  terminal.paste("unmarked");
  await expect.poll(terminal.screen).toMatch(/^unmarked *$/m);
});

test("a terminal that closes with a question up leaves the run interrupted", async () => {
  const view = await rehearsedView(ONE, ASKS);
  await view.shows("enter answer");
  view.hangUp();
  const logs = async () => (await view.project.awf(["logs", "r1"])).stdout;
  await expect.poll(logs).toContain("interrupted: it received SIGHUP");
});

test("Ctrl-Z gives the shell the terminal, and fg takes it again", async () => {
  const project = await rehearsedProject(ONE, ASKS);
  const terminal = startInTmux(["bash", "--norc", "-i"], project);
  terminal.enter(`awf run ${REHEARSE.join(" ")}`);
  await expect.poll(terminal.screen).toContain("enter answer");
  terminal.press("C-z");
  await expect.poll(terminal.screen).toContain("Stopped");
  expect(terminal.screen()).not.toContain("enter answer");
  terminal.enter("fg");
  await expect.poll(terminal.screen).toContain("enter answer");
  terminal.enter("1");
  await expect.poll(terminal.screen).toContain('result "red"');
});

test("a run in the background leaves the keyboard alone", async () => {
  const project = await rehearsedProject(ONE, ASKS);
  const terminal = startInTmux(["bash", "--norc", "-i"], project);
  terminal.enter(`awf run ${REHEARSE.join(" ")} &`);
  await expect.poll(terminal.screen).toContain('result "nobody"');
});
