import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as scripted from "../../../packages/scripted-model/dist/index.js";
import { BARE_PROTOCOLS } from "../bare-protocols.mjs";
import { pathWith } from "../launcher.mjs";
import { listProcesses } from "../processes.mjs";
import { project } from "../project.mjs";
import { HOMES, REAL_CLIS } from "../real-clis.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

const PATIENCE_MS = 60_000;

/**
 * From starting `awf reply` on a parked run, until the scripted model has the request with the
 * answer. Beside it, from starting the bare CLI to resume a session, until the model has the prompt.
 * Each turn is one shell command and a last word, so both sessions grow alike.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const rows = [];
  for (const { harness, cli } of REAL_CLIS) {
    const awf = project(folder, { name: harness });
    const [ours, theirs] = await Promise.all([
      side(harness, join(folder, `${harness}-awf`), "wfa send --await-reply boss 'Ship?'"),
      side(harness, join(folder, `${harness}-bare`), "echo 'Ship?'"),
    ]);

    const env = { ...ours.env, PATH: pathWith(folder, harness, [cli]) };
    const flags = ["--id", "r1", "--park"];
    await awf.run("asking.ts", { agents: 1, runtime: harness }, { env, flags }).succeeds();
    /** @param {string} text */
    async function reply(text) {
      // A wake takes the values of the run's variables from its waker.
      await awf.output(["reply", "r1", "a0", text], { env });
      await wakeEnded(awf.cwd);
    }

    /** @type {string | undefined} */
    let session;
    /** @param {string} text */
    async function resume(text) {
      const options = { cwd: awf.cwd, env: { ...process.env, ...theirs.env }, resume: session };
      const bare = await BARE_PROTOCOLS[harness](cli, options);
      session = await bare.turn(text);
      await bare.stop();
    }
    await resume("Keep asking.");

    const times = await medians(
      { awf: ours.untilRequest(reply), bare: theirs.untilRequest(resume) },
      { rounds: 11, warmUp: 2 },
    );
    rows.push({
      measure: `From \`awf reply\` on a parked run to the model's request, on the real ${harness}`,
      awf: ms(times.awf),
      beside: `resuming the bare CLI ${ms(times.bare)}`,
      ...timeAtMost(1.3, times.awf, times.bare, "the bare CLI"),
    });
  }
  return rows;
}

/**
 * @param {keyof typeof HOMES} harness
 * @param {string} home
 * @param {string} command
 */
async function side(harness, home, command) {
  /** @type {(scripted.ModelRequest & { at: number })[]} */
  let requests = [];
  const model = await scripted.startScriptedModel((request) => {
    requests.push({ ...request, at: performance.now() });
    return request.step === 0 ? scripted.shell(command) : scripted.say("Asked.");
  });
  return {
    env: await HOMES[harness](home, model),
    /**
     * A sample counts only if the request has the new words, and the earlier turns before them.
     * @type {(send: (text: string) => Promise<void>) => (round: number) => Promise<number>}
     */
    untilRequest: (send) => async (round) => {
      const text = `Yes, number ${round}.`;
      requests = [];
      const started = performance.now();
      await send(text);
      const request = requests.find(({ prompt }) => prompt.includes(text));
      const turns = request?.conversation.filter(({ kind }) => kind === "toolCall").length;
      if (!request || turns !== round + 1)
        throw new Error(`${harness} did not resume with "${text}".`);
      return request.at - started;
    },
  };
}

/**
 * The woken attempt takes its turn, parks again and exits, off the clock.
 * @param {string} project
 */
async function wakeEnded(project) {
  /** @param {{ command: string }} listed */
  const isWake = ({ command }) => command.includes(`--wake ${project}`);
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; ) {
    // Seldom, since listing the processes takes time from the turn that is being timed.
    await sleep(1000);
    if (!listProcesses().some(isWake)) return;
  }
  throw new Error(`The run in ${project} did not park again.`);
}
