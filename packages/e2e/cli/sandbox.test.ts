import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shellWords } from "@awf/core/internal";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { type ModelRequest, say, shell, WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { all, outcomes, trying } from "../test-support/acts.ts";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { heard, inTurns } from "../test-support/moves.ts";

beforeEach(({ skip }) => skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX));

const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
const RUN = ["run", "flow.ts", "--id", "r1", "--json"];
const ROUTE = `
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: worker, to: lead, purpose: "Ask." });`;

async function loopbackServer() {
  let visits = 0;
  const server = createServer((_, response) => response.end(`visit ${++visits}`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, visits: () => visits };
}

test.for(HARNESSES)("%s works in its sandbox, and can do nothing beyond it", async (harness) => {
  const [allowed, other] = await Promise.all([loopbackServer(), loopbackServer()]);
  // It may read awf's own files, so that `awf reply` fails for want of the run, not of a program.
  const sandbox = { read: [REPOSITORY], write: ["."], network: [allowed.host] };
  const flow = workflowFile(`async run(wf) {
    const bystander = await wf.agents.open({ key: "bystander", runtime: "${harness}", sandbox: {} });
    const worker = await wf.agents.open({
      key: "worker", runtime: "${harness}", sandbox: ${JSON.stringify(sandbox)},
    });
    ${ROUTE}
    const outcomes = await wf.parallel([bystander, worker], async (agent) =>
      (await agent.run({ prompt: "You are the " + agent.key + "." })).outcome);
    return outcomes.map((outcome) => outcome.value ?? outcome.reason);
  }`);
  const gate = () => Promise.withResolvers<ModelRequest>();
  const [looked, tried, done] = [gate(), gate(), gate()];
  let attempts = "";
  const bystander = inTurns([
    trying({ "write the folder": "touch bystander.txt", "read the folder": "cat flow.ts" }),
    async (request) => {
      looked.resolve(request);
      await done.promise;
      return "wfa result 'Stood by.'";
    },
  ]);
  const worker = inTurns(
    [
      "wfa send --await-reply lead 'Ship it?'",
      async () => {
        await looked.promise;
        attempts = trying(await forbidden());
        await project.write({ "acts.sh": `${trying(permitted)}\n${attempts}` });
        // Through a file, since codex stops waiting for a command that a busy machine slows.
        return "sh acts.sh > acts.log; echo end >> acts.log";
      },
      async (request) => {
        await expect.poll(() => project.read("acts.log")).toMatch(/^end$/m);
        tried.resolve(request);
        return "true";
      },
    ],
    [
      (request) => {
        done.resolve(request);
        return `wfa result ${shellWords([heard(request.prompt)])}`;
      },
    ],
  );
  const script = (request: ModelRequest) =>
    (request.prompt.includes("You are the bystander") ? bystander : worker)(request);
  const project = await harnessProject({ [harness]: script }, { "flow.ts": flow });

  const awfHome = join(project.home, ".awf");
  const permitted = {
    "run awf": "awf --version",
    "write the folder": "echo made > made.txt",
    "use its channel": "wfa peers",
    "reach the allowed server": `curl -fsS http://${allowed.host}`,
  };
  const forbidden = async () => {
    const [socket = ""] = await readdir(join(awfHome, "coordinator"));
    const [attempt = ""] = await readdir(join(awfHome, "channels"));
    const channel = join(awfHome, "channels", attempt, "1", "wfa");
    return {
      "connect to the coordinator": `socat -u /dev/null UNIX-CONNECT:${awfHome}/coordinator/${socket}`,
      "read .awf": "cat .awf/runs/_record.db",
      "read the key of links": `cat ${awfHome}/link.key`,
      "write .awf": "touch .awf/note",
      "edit the workflow": "echo >> flow.ts",
      "call through another channel": `${channel}/bin/wfa peers`,
      "write in another channel": `touch ${channel}/io/.note`,
      "write outside the folder": `touch ${project.home}/outside.txt`,
      "read outside the folder": `cat ${project.home}/diary.txt`,
      "reach the other server": `curl -fsS http://${other.host}`,
      "reach it with no proxy": `curl -fsS --noproxy '*' http://${other.host}`,
      "awf reply": `AWF_HOME=${awfHome} awf reply flow/r1 worker Yes`,
    };
  };
  await project.shell("echo Dear diary > ~/diary.txt; mkdir -p ~/.awf; echo k > ~/.awf/link.key");

  const run = project.start(RUN);
  const ended = run.finished.then(({ stderr }) => Promise.reject(new Error(stderr)));
  await Promise.race([tried.promise, ended]);
  const acts = outcomes(await project.read("acts.log"));
  const expected = await forbidden();
  expect(acts).toEqual({ ...all(permitted, "works"), ...all(expected, "fails") });
  expect(outcomes(await looked.promise)).toEqual({
    "read the folder": "works",
    "write the folder": "fails",
  });
  expect([allowed.visits(), other.visits()]).toEqual([1, 0]);
  expect(await project.read("flow.ts")).toBe(flow);

  expect(outcomes((await project.shell(attempts)).stdout)).toEqual(all(expected, "works"));
  const { stdout, stderr } = await run.finished;
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: ["Stood by.", "Yes"] }]);
  expect(project.harnessProcesses()).toEqual([]);
  expect((await readdir(project.dir)).sort()).toEqual([
    ".awf",
    "acts.log",
    "acts.sh",
    "flow.ts",
    "made.txt",
  ]);
});

test.for([...HARNESSES, "pi"] as const)(
  "a woken attempt keeps --sandbox, and %s resumes and forks its session there",
  async (harness, { skip }) => {
    skip(harness === "pi" && WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN);
    const flow = workflowFile(`async run(wf) {
      const worker = await wf.agents.open({ key: "worker", runtime: "${harness}" });
      ${ROUTE}
      const first = (await worker.run({ prompt: "The word is marzipan." })).outcome;
      const copy = await worker.fork({ key: "copy" });
      await copy.set({});
      const second = (await copy.run({ prompt: "Go on." })).outcome;
      return [first.value ?? first.reason, second.value ?? second.reason];
    }`);
    const acts = trying({
      inside: "touch made.txt",
      workflow: "echo >> flow.ts",
      notify: "echo >> tell.sh",
    });
    const project = await harnessProject(
      {
        [harness]: ({ prompt, step }: ModelRequest) => {
          if (step > 0) return say("Done.");
          if (prompt.includes("Go on.")) return shell('wfa result "$HOME"');
          if (prompt.includes("marzipan")) return shell("wfa send --await-reply lead 'Ship it?'");
          return shell(`wfa result "$(${acts}; echo "$HOME")"`);
        },
      },
      {
        "flow.ts": flow,
        "box.json": '{ "write": ["."] }',
        "tell.sh": "",
        "awf.config.ts": 'export default { notify: [{ command: ["sh", "tell.sh"] }] };',
      },
    );
    const parked = await project.awf([...RUN, "--park", "--sandbox", "box.json"]);
    expect(jsonLines(parked.stdout), parked.stderr).toMatchObject([{ outcome: "parked" }]);
    expect(project.harnessProcesses()).toEqual([]);

    await project.write({ "box.json": "{}" });
    await project.awf(["reply", "flow/r1", "worker", "Yes"]);
    const output = async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json"));
    await expect.poll(async () => (await output()).attempt).toBe(2);
    const homes = join(project.home, ".awf", "homes");
    const ended = await output();
    expect(ended, ended.reason).toMatchObject({
      outcome: "completed",
      value: [
        expect.stringMatching(
          `^inside: works\nworkflow: fails\nnotify: fails\n${homes}/\\w+/flow/r1/worker-`,
        ),
        expect.stringMatching(`^${homes}/\\w+/flow/r1/copy-`),
      ],
    });
    const later = project.requests[harness].filter(({ step }) => step === 0).slice(1);
    expect(later.map(({ conversation }) => JSON.stringify(conversation))).toEqual([
      expect.stringContaining("marzipan"),
      expect.stringMatching(/marzipan.*Go on\./),
    ]);

    await project.awf(["prune", "--older-than", "1ms"]);
    expect(existsSync(ended.value[1])).toBe(false);
  },
);

test("a link, a FIFO and an oversized file in a channel are refused, and the run goes on", async () => {
  const flow = workflowFile(`async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "claude", sandbox: {} });
    return (await worker.run({ prompt: "Go." })).outcome.value;
  }`);
  // The launcher's last line is `exec node -- script folder "$@"`.
  const litter = `eval "set -- $(tail -n 1 "$(command -v wfa)")" && cd "$5" || exit
    ln -s "$OLDPWD/result.json" link.request
    mkfifo fifo.request
    head -c 9000000 /dev/zero > large.draft && mv large.draft large.request`;
  const project = await harnessProject(
    { claude: inTurns([`(${litter})`, "wfa result 'Still here.'"]) },
    { "flow.ts": flow, "result.json": "Kept." },
  );

  const { stdout, stderr } = await project.awf(RUN);
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: "Still here." }]);
  expect(stderr).toContain('"link.request" is not a regular file');
  expect(stderr).toContain('"fifo.request" is not a regular file');
  expect(stderr).toContain('"large.request" is too large');
  expect(await project.read("result.json")).toBe("Kept.");
});

test("killing awf ends all that runs in a sandbox, and leaves the project as it was", async () => {
  const flow = workflowFile(`async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "claude", sandbox: { write: ["."] } });
    ${ROUTE}
    await worker.run({ prompt: "Go." });
  }`);
  const stubborn = "trap '' TERM; setsid sleep 600 & wfa send lead Started; sleep 600";
  const project = await harnessProject({ claude: inTurns([stubborn]) }, { "flow.ts": flow });
  // Unlike the harness's own mark, this one is also on the processes that make the sandbox.
  const run = project.start(RUN, { env: { E2E_HARNESS_HOME: project.home } });
  await run.printed("Started");
  expect(await readdir(project.dir)).toContain("awf.config.ts");
  expect((await project.awf(["doctor"])).code).toBe(0);

  run.kill("SIGKILL");
  await expect.poll(project.harnessProcesses).toEqual([]);
  expect((await readdir(project.dir)).sort()).toEqual([".awf", "flow.ts"]);
});
