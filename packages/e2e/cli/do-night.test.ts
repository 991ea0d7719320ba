import { dirname } from "node:path";
import { findExecutable } from "@awf/harness";
import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY } from "../test-support/index.ts";
import { printedCommand } from "../test-support/waiting-runs.ts";

const dependencies = { two: "file:two" };

/** Its tests need the dependency, so they pass only in a worktree that was set up. */
const PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "node test.js" }, dependencies }),
  "package-lock.json": JSON.stringify({
    name: "shop",
    lockfileVersion: 3,
    packages: {
      "": { name: "shop", dependencies },
      "node_modules/two": { resolved: "two", link: true },
      two: { version: "1.0.0" },
    },
  }),
  "two/package.json": '{ "name": "two", "version": "1.0.0" }',
  "two/index.js": "module.exports = 2;\n",
  "test.js": `const { equal, doesNotMatch } = require("node:assert");
    const { existsSync, readFileSync } = require("node:fs");
    const two = require("two");
    if (existsSync("double.js")) equal(require("./double.js")(3), 3 * two, "double is wrong");
    if (existsSync("halve.js")) equal(require("./halve.js")(8), 8 / two, "halve is wrong");
    doesNotMatch(readFileSync("fruit.txt", "utf8"), /<<<</);`,
  "fruit.txt": "figs\n",
  "tasks.md": `# Tonight

- [x] Open the shop
- [ ] Add double
- [ ] Write a greeting
- [ ] List apples
- [ ] List pears
- [ ] Add halve
`,
};

/** With a stash, a staged change, an unstaged one and an untracked file. git has no identity. */
const CHECKOUT = `set -e
  me="-c user.name=Test -c user.email=test@example.com"
  git init -q -b main; git add -A; git $me commit -q -m first
  echo stashed >> fruit.txt; git $me stash -q
  echo staged >> fruit.txt; git add fruit.txt; echo unstaged >> fruit.txt; echo mine > notes.txt`;

const FINGERPRINT = `set -e -o pipefail
  find . -type f ! -path './.git/*' ! -path './.awf/*' | sort | xargs cksum
  cksum .git/{index,HEAD,config,refs/stash,logs/refs/stash,refs/heads/main}
  git --no-optional-locks status --porcelain`;

const writes = (name: string, body: string) =>
  `echo 'module.exports = (n) => ${body};' > ${name}.js`;

const implementer: Script = ({ prompt, step, conversation }) => {
  if (step > 0) return say("Done.");
  const task = conversation.map(({ text }) => text).join("\n");
  const done = (work: string) => shell(`${work} && wfa result done`);
  if (task.includes("Add double"))
    return done(writes("double", prompt.includes("double is wrong") ? "n * 2" : "n + 2"));
  if (task.includes("Add halve"))
    return done(writes("halve", prompt.includes("Divide by two.") ? "n / 2" : "n - 2"));
  if (task.includes("Write a greeting")) {
    return prompt.includes("Say ahoy.")
      ? done("echo Ahoy > greeting.txt")
      : shell("wfa send --await-reply lead 'Which greeting?'");
  }
  if (/conflict/i.test(prompt))
    return done("sed -i.old '/^[<=>|]/d' fruit.txt && rm fruit.txt.old");
  return done(`echo ${task.includes("List apples") ? "apples" : "pears"} >> fruit.txt`);
};

const reviewer: Script = ({ step }) =>
  step > 0 ? say("Done.") : shell(`wfa result '{"approved":true,"notes":""}'`);

test("five tasks in an npm project: four land past a failure, a question and a conflict, and a retry lands the fifth", async () => {
  const project = await harnessProject({ claude: implementer, codex: reviewer }, PROJECT);
  Object.assign(project.env, {
    PATH: `${project.env.PATH}:${dirname((await findExecutable("npm", process.env)) ?? "")}`,
    GIT_CONFIG_NOSYSTEM: "1",
    ...{ npm_config_offline: "true", npm_config_audit: "false" },
    npm_config_update_notifier: "false",
  });
  const sh = async (script: string) => {
    const { code, stdout, stderr } = await project.shell(script);
    expect(code, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  };
  const described = async () => jsonLines((await project.awf(["runs", "r1", "--json"])).stdout)[0];
  const testTarget = (folder: string) =>
    sh(`mkdir ../${folder} && git archive night | tar -x -C ../${folder} && cd ../${folder} &&
      npm ci >&2 && npm test >&2 && ls *.js *.txt && sort fruit.txt && cat greeting.txt`);
  await sh(CHECKOUT);
  const before = await sh(FINGERPRINT);

  const start = ["do", "--from", "tasks.md", "--onto", "night", "--id", "r1", "--park"];
  const parked = await project.awf(start);
  expect(parked.stderr).toContain("read 5 tasks from tasks.md, and skipped 1 ticked");
  expect(parked.stderr).toMatch(/check: npm test .*\n.*setup: npm ci /);
  expect(await described(), parked.stderr).toMatchObject({ outcome: "parked" });
  expect(parked.stdout).toMatch(/^add-double +landed +awf\/backlog\/r1\/add-double +1 file/m);
  expect(parked.stdout).toMatch(/^add-halve +failed .* awf retry backlog\/r1 --item add-halve$/m);

  const reply = /^write-greeting +waiting .* (awf reply .*)$/m.exec(parked.stdout)?.[1];
  await sh(`echo 'Say ahoy.' | ${reply}`);
  await expect
    .poll(described, { ...SLOWLY, timeout: 200_000 })
    .toMatchObject({ outcome: "completed" });
  expect((await described()).value).toMatchObject([
    ...Array(4).fill({ done: true, onto: "night" }),
    { key: "add-halve", done: false, reason: expect.stringMatching(/^blocked.*halve is wrong/s) },
  ]);
  expect(await testTarget("four")).toBe(
    "double.js\nfruit.txt\ngreeting.txt\ntest.js\napples\nfigs\npears\nAhoy\n",
  );
  expect(await sh(FINGERPRINT)).toBe(before);

  const conflicts = project.requests.claude.filter(
    ({ prompt, step }) => step === 0 && /conflict/i.test(prompt),
  );
  expect(conflicts).toHaveLength(1);
  expect(conflicts[0]?.conversation).toContainEqual({
    kind: "toolCall",
    text: expect.stringContaining(">> fruit.txt"),
  });
  expect(project.prompts("codex")).toHaveLength(4);
  expect(project.prompts("codex")).toContainEqual(expect.stringContaining("+Ahoy"));

  const morning = (await project.awf(["runs", "r1"])).stdout;
  expect(morning).toMatch(/list-apples +landed .* 1 file \+1 -0 /);
  expect(morning).toMatch(/list-pears +landed .* 1 file \+1 -0 /);
  const turns = project.prompts("claude").length;
  const retried = await sh(`${printedCommand(morning, "retry")} --message 'Divide by two.'`);
  expect(retried.match(/ landed /g)).toHaveLength(5);
  expect(project.prompts("claude")).toHaveLength(turns + 1);
  expect(await testTarget("five")).toContain("halve.js");
  expect(await sh(FINGERPRINT)).toBe(before);
});
