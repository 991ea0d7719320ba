// Runs investigate.ts on the real codex with no login: in a scratch home, on a scripted model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { prepareCodexHome, startScriptedModel } from "@awf/scripted-model";
import { investigatorScript, quote } from "./demo-model.mjs";

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const atTerminal = Boolean(process.stdin.isTTY && process.stdout.isTTY && process.stderr.isTTY);
const RUN = "investigate/demo";

// A signal must not end this process before it has removed the scratch folder.
const stopping = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => stopping.abort(signal));
}

const scratch = await realpath(await mkdtemp(join(tmpdir(), "awf-demo-")));
const model = await startScriptedModel(investigatorScript);
try {
  process.exitCode = await demo(await writeLauncher());
} catch (error) {
  console.error(`The demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  // An error in the script has already shown as the reason why the turn failed.
  await model.close().catch(() => {});
}

async function demo(awf) {
  console.error("This is the real codex, in a scratch home. The model behind it is scripted,");
  console.error("so it needs no login and costs nothing.\n");
  if (atTerminal) {
    console.error("Type your answer when it asks, or give it from another terminal:");
    console.error(`  ${quote(awf)} reply ${RUN} investigator 'Pause the backfill'\n`);
  }

  const command = ["run", fromHere("investigate.ts"), "--id", "demo"];
  const run = spawn(awf, command, {
    stdio: [atTerminal ? "inherit" : "ignore", "inherit", "inherit"],
  });
  const ended = once(run, "close");
  const stop = () => run.kill(stopping.signal.reason);
  if (stopping.signal.aborted) stop();
  stopping.signal.addEventListener("abort", stop);

  if (!atTerminal) {
    await answerFromOutside(awf, ended).catch(async (error) => {
      if (stopping.signal.aborted) return;
      run.kill();
      await ended;
      throw error;
    });
  }
  const [code, signal] = await ended;
  return code ?? 128 + constants.signals[signal];
}

/** What any holder does: follow the inbox until a question comes, then `awf reply`. */
async function answerFromOutside(awf, ended) {
  let reader;
  let over = false;
  ended.then(() => {
    over = true;
    reader?.kill();
  });

  for (let after = []; !over; ) {
    reader = spawn(awf, ["inbox", "--json", "--wait", "1m", ...after]);
    const [output, [code]] = await Promise.all([text(reader.stdout), once(reader, "close")]);
    if (over) return;
    if (code !== 0) throw new Error(`awf inbox exited ${code}. ${output}`);
    const items = (output.match(/.+/g) ?? []).map((line) => JSON.parse(line));
    const question = items.find(({ asks }) => asks);
    if (question) return reply(awf, question);
    if (items.length > 0) after = ["--after", items.at(-1).cursor];
  }
}

async function reply(awf, { ref, from, id, options }) {
  const words = ["reply", ref, from, "--to", id];
  console.error("\nThere is no terminal to ask at, so another process answers:");
  console.error(`  awf ${words.join(" ")} ${quote(options[0])}\n`);
  const child = spawn(awf, [...words, options[0]], { stdio: ["ignore", "ignore", "inherit"] });
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`awf reply exited ${code}.`);
}

/** An `awf` that works in the scratch folder, and sees none of your logins or settings. */
async function writeLauncher() {
  const [home, project, temp] = ["home", "project", "tmp"].map((name) => join(scratch, name));
  await Promise.all([mkdir(project), mkdir(temp)]);
  const pinned = fromHere("../../node_modules/.bin");
  const { TERM, LANG, NO_COLOR } = process.env;
  const env = {
    ...(await prepareCodexHome(home, model)),
    PATH: [pinned, dirname(process.execPath), process.env.PATH].join(delimiter),
    AWF_KEEP_AWAKE: "0",
    // codex will not set up its helper programs in a home that is inside the temporary folder.
    TMPDIR: temp,
    TERM,
    LANG,
    NO_COLOR,
  };
  const words = [
    ...Object.entries(env).flatMap(([name, value]) => (value ? [`${name}=${value}`] : [])),
    process.execPath,
    fromHere("../../packages/cli/bin/awf.js"),
  ];
  const launcher = join(scratch, "awf");
  const script = `cd ${quote(project)} && exec env -i ${words.map(quote).join(" ")} "$@"`;
  await writeFile(launcher, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  return launcher;
}
