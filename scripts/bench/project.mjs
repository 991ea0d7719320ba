import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { here, start, timeProcess } from "./processes.mjs";

/** @typedef {ReturnType<typeof project>} Project */

const AWF = [process.execPath, here("../../packages/cli/bin/awf.js")];

/**
 * A folder that holds the files of `workflows/`, with the built `awf` to run in it. With
 * `instant`, its configuration adds the harness of that name.
 * @param {string} folder
 */
export function project(folder, { name = "project", instant = false } = {}) {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  for (const file of readdirSync(here("workflows"))) {
    copyFileSync(here(`workflows/${file}`), join(cwd, file));
  }
  if (instant) {
    const config = `import { instant } from "./instant-harness.ts";\nexport default { harnesses: [instant] };\n`;
    writeFileSync(join(cwd, "awf.config.ts"), config);
  }
  return {
    cwd,
    /**
     * @param {string[]} args
     * @param {RegExp} [prints]
     */
    time: (args, prints) => timeProcess([...AWF, ...args], { cwd, prints }),
    /**
     * @param {string[]} args
     * @param {{ env?: NodeJS.ProcessEnv }} [options]
     */
    output: (args, { env } = {}) =>
      start([...AWF, ...args], { cwd, env: { ...process.env, ...env } }).succeeds(),
    /**
     * The workflow and its harness report with `process.send`.
     * @param {string} file
     * @param {object} args
     * @param {{ flags?: string[], env?: NodeJS.ProcessEnv }} [options]
     */
    run: (file, args, { flags = [], env } = {}) =>
      start([...AWF, "run", file, "--json", "--args", JSON.stringify(args), ...flags], {
        cwd,
        env: { ...process.env, ...env },
        ipc: true,
      }),
  };
}

/**
 * Starts the run `r1`, and resolves once each of its agents, `a0` and on, waits for an answer.
 * @param {Project} awf
 * @param {number} agents
 * @param {string[]} flags
 */
export async function waitingRun(awf, agents, flags = []) {
  const run = awf.run("asking.ts", { agents }, { flags: ["--id", "r1", ...flags] });
  for (let asked = 0; asked < agents; ) if ((await run.next()).asked) asked++;
  return run;
}
