import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { ASSUME, ASSUMING_FLOW, commitAll } from "../test-support/assuming-run.ts";
import { browserPages, expectAccessible, pressToSend } from "../test-support/browser.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();

const codex: Script = ({ prompt, step }) => {
  if (step > 0) return say("Done.");
  if (prompt.includes("By the box")) return shell("echo box > box.txt && wfa result Priced.");
  if (prompt.includes(ASSUME)) return shell("echo '<i>kilo</i>' > kilo.txt && wfa result Priced.");
  return shell(`echo before > notes.txt &&
    wfa send --await-reply --assume '${ASSUME}' lead 'Sell by weight, or by the box?'`);
};

test("a card shows an assumption with its diff and cost, and confirms or overrules it", async () => {
  const project = await harnessProject({ codex }, { "flow.ts": ASSUMING_FLOW }, 0);
  await commitAll(project);
  const parked = await project.awf(["run", "flow.ts", "--id", "r1", "--park"]);
  const server = await served(project);
  const { outcome, assumptions } = await server.call("/api/run?run=r1");
  expect(outcome, parked.stderr).toBe("parked");
  const oneLine = { files: 1, insertions: 1, deletions: 0 };
  expect(assumptions).toMatchObject(Array(2).fill({ status: "open", diff: oneLine }));

  const page = await newPage({ viewport: { width: 1280, height: 1100 } });
  await page.goto(server.link);
  const figs = page.getByRole("article", { name: /from figs/ });
  const pears = page.getByRole("article", { name: /from pears/ });
  for (const card of [figs, pears]) {
    await card.getByText("+<i>kilo</i>").waitFor();
    const text = await card.innerText();
    expect(text).toContain(ASSUME);
    expect(text).toMatch(/It went on at .+ 1 file \+1 -0, [1-9][\d,]* tokens/);
    expect(text).toContain("Any other answer overrules it");
    expect(text).not.toContain("notes.txt");
  }
  await expectAccessible(page);

  await pressToSend(figs.getByRole("button", { name: "Confirm" }));
  await figs.getByText("Confirmed.").waitFor();
  await pears.getByRole("textbox").fill("By the box");
  await pressToSend(pears.getByRole("button", { name: "Overrule" }));
  const oldWork = await pears.locator(".fate code").innerText();
  await expect
    .poll(async () => (await server.call("/api/run?run=r1")).outcome, { timeout: 120_000 })
    .toBe("completed");

  const filesOf = async (of: string) =>
    (await server.call(`/api/diff?run=r1&of=${of}`)).diffs[0].files.map(({ path }) => path);
  expect(await filesOf("figs")).toEqual(["kilo.txt", "notes.txt"]);
  expect(await filesOf("pears")).toEqual(["box.txt", "notes.txt"]);
  expect((await project.shell(`git show ${oldWork}:kilo.txt`)).stdout).toBe("<i>kilo</i>\n");

  await page.goto(`${server.url}/#/report`);
  await page.getByText("Settled assumptions").waitFor();
  await page.getByRole("listitem").filter({ hasText: oldWork }).getByRole("link").click();
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  const listed = page.getByRole("region", { name: "Assumptions" }).getByRole("listitem");
  const overruled = listed.filter({ hasText: "answered: By the box" });
  await overruled.getByRole("button", { name: "Show the diff" }).click();
  await overruled.getByText("+<i>kilo</i>").waitFor();
  expect(await overruled.innerText()).not.toContain("box.txt");
  expect(await listed.filter({ hasText: "figs" }).innerText()).toContain("confirmed");
  await expectAccessible(page);
}, 300_000);
