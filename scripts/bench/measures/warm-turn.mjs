import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import * as scripted from "../../../packages/scripted-model/dist/index.js";
import { BARE_PROTOCOLS } from "../bare-protocols.mjs";
import { pathWith } from "../launcher.mjs";
import { here } from "../processes.mjs";
import { project } from "../project.mjs";
import { HOMES, REAL_CLIS } from "../real-clis.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

const ROUNDS = { rounds: 21, warmUp: 3 };
const EDIT = "echo one more line >> notes.txt";

/**
 * A turn is one shell command and a last word, from a scripted model. The command edits a file, and
 * then under awf runs `wfa result`. On the bare protocol it runs `wfa help`: the same program, with no
 * run to reach. One agent works in a worktree, so each of its turns saves a checkpoint. The other
 * works in the project's own checkout, which gets none.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const rows = [];
  for (const { harness, cli } of REAL_CLIS) {
    const [saving, plain, bare] = await Promise.all([
      underAwf(folder, harness, cli, true),
      underAwf(folder, harness, cli, false),
      onBareProtocol(folder, harness, cli),
    ]);
    const times = await medians(
      { saving: saving.turn, plain: plain.turn, bare: bare.turn },
      ROUNDS,
    );
    await Promise.all([saving, plain, bare].map(({ stop }) => stop()));
    const saved = git(saving.cwd, "for-each-ref", "refs/awf/checkpoints").trim().split("\n").length;
    if (saved <= ROUNDS.rounds + ROUNDS.warmUp)
      throw new Error(`On ${harness}, only ${saved} checkpoints were saved.`);

    /**
     * @param {string} where
     * @param {number} elapsed
     */
    const row = (where, elapsed) => ({
      measure: `A warm turn on the real ${harness}, ${where}`,
      awf: ms(elapsed),
      beside: `the bare protocol ${ms(times.bare)}`,
      ...timeAtMost(1.15, elapsed, times.bare, "the bare protocol"),
    });
    rows.push(row("with a checkpoint", times.saving), row("outside a worktree", times.plain));
  }
  return rows;
}

/**
 * @param {string} folder
 * @param {keyof typeof HOMES} harness
 * @param {string} cli
 * @param {boolean} inWorktree
 */
async function underAwf(folder, harness, cli, inWorktree) {
  const name = `${harness}-${inWorktree ? "worktree" : "checkout"}`;
  const awf = repository(folder, name);
  const ours = await side(harness, `${awf.cwd}-home`, "wfa result Done.", /accepted/i);
  const env = { ...ours.env, PATH: pathWith(`${awf.cwd}-home`, harness, [cli]) };
  const run = awf.run("turns.ts", { runtime: harness, inWorktree }, { env });
  await run.next();
  const turn = ours.checked(async () => {
    run.child.send("Go.");
    return (await run.next()).elapsed;
  });
  return { cwd: awf.cwd, turn, stop: run.stop };
}

/**
 * @param {string} folder
 * @param {keyof typeof HOMES} harness
 * @param {string} cli
 */
async function onBareProtocol(folder, harness, cli) {
  const { cwd } = repository(folder, `${harness}-bare`);
  const theirs = await side(harness, `${cwd}-home`, "wfa help result", /wfa result/);
  const wfa = [process.execPath, "--", here("../../packages/wfa/dist/wfa.cjs"), folder];
  const bare = await BARE_PROTOCOLS[harness](cli, {
    cwd,
    env: { ...process.env, ...theirs.env, PATH: pathWith(folder, "wfa", wfa) },
  });
  return { turn: theirs.checked(() => time(() => bare.turn("Go."))), stop: bare.stop };
}

/**
 * Every side has one, since the CLIs themselves do more in a repository.
 * @param {string} folder
 * @param {string} name
 */
function repository(folder, name) {
  const awf = project(folder, { name });
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  git(awf.cwd, "init", "-q");
  git(awf.cwd, "add", "-A");
  git(awf.cwd, ...identity, "commit", "-q", "-m", "first");
  return awf;
}

/**
 * @param {string} cwd
 * @param {string[]} args
 */
function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, encoding: "utf8" });
}

/**
 * @param {keyof typeof HOMES} harness
 * @param {string} home
 * @param {string} command
 * @param {RegExp} prints
 */
async function side(harness, home, command, prints) {
  /** @type {string | undefined} */
  let result;
  const model = await scripted.startScriptedModel(({ step, toolResults }) => {
    [result] = toolResults;
    return step === 0 ? scripted.shell(`${EDIT} && ${command}`) : scripted.say("Done.");
  });
  return {
    env: await HOMES[harness](home, model),
    /**
     * A sample counts only if the command ran, and the model read its output within the time.
     * @param {() => Promise<number>} turn
     */
    checked: (turn) => async () => {
      result = undefined;
      const elapsed = await turn();
      if (!prints.test(result ?? "")) throw new Error(`On ${harness}, ${command} gave: ${result}`);
      // A harness goes on writing its session for a moment, which the other side must not pay for.
      await sleep(50);
      return elapsed;
    },
  };
}
