// Runs release.ts in tmux, on the real claude and codex with a scripted model, and draws the screen.
// Usage, after a build: node scripts/view-picture/capture.mjs [docs/view.svg]
import { execFileSync, spawnSync } from "node:child_process";
import { copyFile, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import {
  callTool,
  hang,
  prepareClaudeHome,
  prepareCodexHome,
  say,
  shell,
  startScriptedModel,
} from "../../packages/scripted-model/dist/index.js";
import { toSvg } from "./to-svg.mjs";

/** @param {string} path */
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const COLUMNS = 100;
const THINKING_MS = 2000;
const COMMAND = ["run", "release.ts", "--id", "v2.4"];

/** @param {string} label */
const option = (label) => ({ label, description: label });
/** @type {Record<string, ReturnType<typeof say>[]>} */
const MOVES = {
  planner: [shell("wfa result 'Four reviews'"), say("Split 14 commits into four reviews.")],
  docs: [
    shell("wfa send planner 'The changelog missed the new --retry flag. I added it.'"),
    shell("wfa result 'Up to date'"),
    say("The changelog covers all 14 commits."),
  ],
  api: [shell("git diff v2.3 -- src/api"), hang()],
  tests: [shell("node --test test/sessions"), hang()],
  security: [
    shell("grep -rn refreshToken src"),
    callTool("AskUserQuestion", {
      questions: [
        {
          question: "Refresh tokens now last 90 days, up from 7. Is that meant?",
          header: "Tokens",
          multiSelect: false,
          options: ["Yes, ship it", "No, block the release"].map(option),
        },
      ],
    }),
  ],
};

const scratch = await realpath(await mkdtemp(join(tmpdir(), "awf-picture-")));
const [home, project, temp] = [
  join(scratch, "home"),
  join(scratch, "project"),
  join(scratch, "tmp"),
];
const server = ["-u", "-S", join(scratch, "tmux"), "-f", "/dev/null"];
const model = await startScriptedModel(async ({ prompt, step }) => {
  await setTimeout(THINKING_MS);
  const role = /Role: (\w+)/.exec(prompt)?.[1];
  return MOVES[role ?? ""]?.[step] ?? say("Noted for the release notes.");
});
try {
  await Promise.all([mkdir(project), mkdir(temp)]);
  await copyFile(fromHere("release.ts"), join(project, "release.ts"));
  const env = {
    ...(await prepareCodexHome(home, model)),
    ...(await prepareClaudeHome(home, model)),
    AWF_KEEP_AWAKE: "0",
    PATH: [fromHere("../../node_modules/.bin"), dirname(process.execPath), process.env.PATH].join(
      delimiter,
    ),
    TMPDIR: temp,
    LANG: "C.UTF-8",
  };
  await writeFile(process.argv[2] ?? fromHere("../../docs/view.svg"), await capture(env));
} finally {
  spawnSync("tmux", [...server, "kill-server"]);
  await model.close();
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
}

/** @param {NodeJS.ProcessEnv} env */
async function capture(env) {
  /** @param {string[]} args */
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], { env, encoding: "utf8" });
  /** @param {RegExp[]} wanted */
  async function until(...wanted) {
    for (const deadline = Date.now() + 90_000; ; await setTimeout(100)) {
      const screen = tmux("capture-pane", "-p");
      if (wanted.every((pattern) => pattern.test(screen))) return;
      if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${screen}`);
    }
  }

  const awf = [process.execPath, fromHere("../../packages/cli/bin/awf.js"), ...COMMAND];
  const shellThatStays = ["sh", "-c", '"$@"; echo exited; cat', "sh"];
  const size = ["-x", `${COLUMNS}`, "-y", "40"];
  tmux("new-session", "-d", ...size, "-c", project, ...shellThatStays, ...awf);
  try {
    await until(/enter answer/, /docs answered/, /planner done/, /git diff/, /node --test/);
    tmux("send-keys", "-l", "Only for service accounts");
    await until(/service accounts/);
    const rows = tmux("capture-pane", "-p", "-e").trimEnd().split("\n");
    const [column = 0, row = 0] = tmux("display", "-p", "#{cursor_x} #{cursor_y}")
      .split(" ")
      .map(Number);
    const title = `awf ${COMMAND.join(" ")}`;
    return toSvg({ rows, columns: COLUMNS, cursor: { column, row }, title });
  } finally {
    tmux("send-keys", "C-c");
    await until(/exited/);
  }
}
