// Runs release.ts on the real claude and codex with a scripted model, and photographs its page.
// Usage, after a build, with Chromium and pngquant: node scripts/web-picture/capture.mjs [docs/web.png]
import { once } from "node:events";
import { copyFile, mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { execa, execaNode } from "execa";
import {
  hang,
  prepareClaudeHome,
  prepareCodexHome,
  say,
  shell,
  startScriptedModel,
} from "../../packages/scripted-model/dist/index.js";
import { launchChromium } from "../chromium.mjs";

/** @param {string} path */
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const THINKING_MS = 3000;
const PERSON_MS = 130_000;

/**
 * @param {string} peer
 * @param {string} text
 * @param {string[]} options
 */
const ask = (peer, text, ...options) =>
  shell(
    `wfa send --await-reply ${options.map((it) => `--option '${it}'`).join(" ")} ${peer} '${text}'`,
  );
const read = shell("ls");
/**
 * For each role, the moves of each of its turns.
 * @type {Record<string, ReturnType<typeof say>[][]>}
 */
const TURNS = {
  planner: [
    [read, ask("maintainer", "Does the session rewrite go into 2.4?", "Yes", "No, hold it")],
    [shell("wfa result 'Three reviews'")],
    [shell("wfa reply api 'Keep it as a deprecated alias until 3.0.'")],
  ],
  api: [
    [ask("planner", "listSessions() is gone. Was it public?")],
    [
      read,
      shell("wfa send maintainer 'I restored listSessions() as a deprecated alias.'"),
      shell("wfa result Compatible"),
    ],
  ],
  tests: [[read, hang()]],
  security: [
    [
      ...Array(5).fill(read),
      ask(
        "maintainer",
        "Refresh tokens now last 90 days, up from 7. Is that meant?",
        "Yes, ship it",
        "No, block the release",
      ),
    ],
  ],
};

const scratch = await realpath(await mkdtemp(join(tmpdir(), "awf-picture-")));
const [home, project, temp] = [
  join(scratch, "home"),
  join(scratch, "project"),
  join(scratch, "tmp"),
];
const model = await startScriptedModel(async ({ conversation, step }) => {
  await setTimeout(THINKING_MS);
  const prompts = conversation.filter((item) => item.kind === "prompt");
  const role = /Role: (\w+)/.exec(prompts[0]?.text ?? "")?.[1] ?? "";
  return TURNS[role]?.[prompts.length - 1]?.[step] ?? say("Done.");
});
/** @type {import("execa").ResultPromise[]} */
const started = [];
const browser = await launchChromium();
try {
  await Promise.all([mkdir(project), mkdir(temp)]);
  await copyFile(fromHere("release.ts"), join(project, "release.ts"));
  const folders = [fromHere("../../node_modules/.bin"), dirname(process.execPath), "/usr/bin:/bin"];
  const env = {
    ...(await prepareCodexHome(home, model)),
    ...(await prepareClaudeHome(home, model)),
    AWF_KEEP_AWAKE: "0",
    PATH: folders.join(delimiter),
    TMPDIR: temp,
  };
  /** @param {string[]} args */
  const awf = (...args) => {
    const options = { cwd: project, env, extendEnv: false, reject: false, ipc: false };
    const child = execaNode(fromHere("../../packages/cli/bin/awf.js"), args, options);
    started.push(child);
    return { stdout: child.stdout };
  };
  const { url, token } = JSON.parse(
    String(await once(awf("serve", "--port", "0", "--json").stdout, "data")),
  );
  awf("exec", "release.ts", "--id", "v2.4");
  await photograph(`${url}/#token=${token}`, process.argv[2] ?? fromHere("../../docs/web.png"));
} finally {
  for (const child of started) child.kill("SIGINT");
  await Promise.all([...started, browser.close()]);
  await model.close();
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
}

/**
 * @param {string} link
 * @param {string} path
 */
async function photograph(link, path) {
  const viewport = { width: 1180, height: 900 };
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: 1.5,
    permissions: ["notifications"],
  });
  page.setDefaultTimeout(180_000);
  await page.goto(link);
  await page.getByPlaceholder("Your name").fill("on-call");
  await page.getByRole("article").getByRole("link").click();
  await setTimeout(PERSON_MS);
  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("button", { name: "Yes, ship it" }).waitFor();
  await page.getByRole("row", { name: /^api .* done/ }).waitFor();
  await setTimeout(3 * THINKING_MS);
  await page.mouse.move(0, 0);
  const box = await page.getByRole("region", { name: "Messages" }).boundingBox();
  if (!box) throw new Error("The page does not show its messages.");
  const clip = { x: 0, y: 0, width: viewport.width, height: box.y + box.height + 12 };
  await page.screenshot({ path, clip, fullPage: true });
  await execa("pngquant", ["--force", "--strip", "--nofs", "--output", path, path]);
}
