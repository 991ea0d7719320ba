import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as scripted from "../../../packages/scripted-model/dist/index.js";
import { BARE_PROTOCOLS } from "../bare-protocols.mjs";
import { pathWith } from "../launcher.mjs";
import { here } from "../processes.mjs";
import { project } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

const HOMES = { claude: scripted.prepareClaudeHome, codex: scripted.prepareCodexHome };

/**
 * A turn is one shell command and a last word, from a scripted model. Under awf the command is
 * `wfa result`. On the bare protocol it is `wfa help`: the same program, with no run to reach.
 */
export async function measure({ folder }) {
  const rows = [];
  for (const harness of Object.keys(HOMES)) {
    const cli = here(`../../node_modules/.bin/${harness}`);
    const awf = project(folder, { name: harness });
    const [ours, theirs] = await Promise.all([
      side(harness, join(folder, `${harness}-awf`), "wfa result Done.", /accepted/i),
      side(harness, join(folder, `${harness}-bare`), "wfa help result", /wfa result/),
    ]);

    const env = { ...ours.env, PATH: pathWith(folder, harness, [cli]) };
    const run = awf.run("turns.ts", { runtime: harness }, { env });
    await run.next();
    const wfa = [process.execPath, "--", here("../../packages/wfa/dist/wfa.cjs"), folder];
    const bare = await BARE_PROTOCOLS[harness](cli, {
      cwd: awf.cwd,
      env: { ...process.env, ...theirs.env, PATH: pathWith(folder, "wfa", wfa) },
    });

    const times = await medians(
      {
        awf: ours.checked(async () => run.child.send("Go.") && (await run.next()).elapsed),
        bare: theirs.checked(() => time(() => bare.turn("Go."))),
      },
      { rounds: 21, warmUp: 3 },
    );
    await Promise.all([run.stop(), bare.stop()]);
    rows.push({
      measure: `A warm turn on the real ${harness}`,
      awf: ms(times.awf),
      beside: `the bare protocol ${ms(times.bare)}`,
      ...timeAtMost(1.15, times.awf, times.bare, "the bare protocol"),
    });
  }
  return rows;
}

async function side(harness, home, command, prints) {
  let result;
  const model = await scripted.startScriptedModel(({ step, toolResults }) => {
    [result] = toolResults;
    return step === 0 ? scripted.shell(command) : scripted.say("Done.");
  });
  return {
    env: await HOMES[harness](home, model),
    /** A sample counts only if the command ran, and the model read its output within the time. */
    checked: (turn) => async () => {
      result = undefined;
      const elapsed = await turn();
      if (!prints.test(result)) throw new Error(`On ${harness}, ${command} gave: ${result}`);
      // A harness goes on writing its session for a moment, which the other side must not pay for.
      await sleep(50);
      return elapsed;
    },
  };
}
