import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { httpError, type ModelRequest, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { inTurns } from "../test-support/moves.ts";

const OTHER_MODEL = { claude: "sonnet", codex: "gpt-5.5" };

const SESSION = `
  import { defineWorkflow } from "@awf/workflow";

  export default defineWorkflow({
    meta: { name: "session" },
    async run(wf) {
      const agent = await wf.agents.open({
        key: "agent",
        runtime: { harness: process.env.HARNESS, effort: "low" },
        // Otherwise claude gets through the rate limit by itself.
        env: { COLOUR: "teal", CLAUDE_CODE_MAX_RETRIES: "0" },
        skills: [{ path: "skills/fold-cranes" }],
      });
      const outcomes = [];
      const run = async (who, prompt) => outcomes.push((await who.run({ prompt })).outcome);
      await run(agent, "task-first");
      await run(agent, "task-warm");
      const copy = await agent.fork({ key: "copy" });
      await agent.set({ model: process.env.OTHER_MODEL, effort: "high" });
      await run(agent, "task-switched");
      await run(copy, "task-copied");
      await copy.compact({ prompt: "Keep the colours." });
      await run(copy, "task-limited");
      return outcomes;
    },
  });`;

const WORKTREE = `
  import { defineWorkflow } from "@awf/workflow";

  export default defineWorkflow({
    meta: { name: "worktree" },
    async run(wf) {
      const tree = await wf.worktree("fix");
      const agent = await wf.agents.open({ key: "fixer", runtime: process.env.HARNESS, cwd: tree.path });
      const { outcome } = await agent.run({ prompt: "Commit a fix." });
      return outcome.answered ? tree : wf.stop(outcome.reason);
    },
  });`;

const textOf = (request: ModelRequest | undefined) => JSON.stringify(request?.body ?? "");

const billed = (replies: number) => ({
  inputTokens: replies * USAGE_PER_REPLY.inputTokens,
  cachedInputTokens: replies * USAGE_PER_REPLY.cachedInputTokens,
  outputTokens: replies * USAGE_PER_REPLY.outputTokens,
});

describe.each(HARNESSES)("on %s", (harness) => {
  test("an agent keeps its options through a switch, a fork, a compaction and a rate limit", async () => {
    const begun: Record<string, { request: ModelRequest; launches: number }> = {};
    let limitedRequests = 0;
    const project = await harnessProject(
      {
        [harness]: (request: ModelRequest) => {
          const task = /task-(\w+)/.exec(request.prompt)?.[1];
          const compacting = !begun.limited && textOf(request).includes("Keep the colours.");
          if (request.step > 0 || (compacting && task !== "limited")) return say("Folded.");
          if (task) begun[task] ??= { request, launches: readFileSync(launches).length };
          if (task === "limited" && limitedRequests++ === 0) return httpError(429);
          return shell('wfa result "$COLOUR"');
        },
      },
      {
        "session.ts": SESSION,
        "skills/fold-cranes/SKILL.md": "---\nname: fold-cranes\ndescription: Origami\n---\nFold.\n",
      },
    );
    const launches = join(project.home, "launches");
    const launcher = join(project.home, "bin", harness);
    writeFileSync(
      launcher,
      readFileSync(launcher, "utf8").replace("\n", `\necho >> ${launches}\n`),
    );

    const env = { HARNESS: harness, OTHER_MODEL: OTHER_MODEL[harness] };
    const { code, stdout, stderr } = await project.awf(["run", "session.ts", "--json"], { env });

    expect(code, stderr).toBe(0);
    const outcomes = JSON.parse(stdout).value;
    // codex has the old model summarise the conversation for this new one.
    const replies = [2, 2, harness === "codex" ? 3 : 2, 2, 2];
    expect(outcomes).toMatchObject(
      replies.map((count) => ({ kind: "answered", value: "teal", usage: billed(count) })),
    );
    const [first, warm, , copied] = outcomes.map(({ usage }) => usage.costUsd);
    if (harness === "codex") expect([first, warm, copied]).toEqual(Array(3).fill(undefined));
    else
      expect([first > 0, warm, copied]).toEqual([true, ...Array(2).fill(expect.closeTo(first, 8))]);

    expect(begun.first.request.effort).toBe("low");
    expect(textOf(begun.first.request)).toContain("fold-cranes");
    expect(begun.first.request.prompt).not.toContain("fold-cranes");
    expect(begun.warm.launches).toBe(begun.first.launches);

    expect(begun.switched.request).toMatchObject({
      model: expect.stringContaining(OTHER_MODEL[harness]),
      effort: "high",
    });
    expect(textOf(begun.switched.request)).toContain("task-warm");

    expect(begun.copied.request).toMatchObject({ model: begun.first.request.model, effort: "low" });
    expect(textOf(begun.copied.request)).toContain("task-warm");
    expect(textOf(begun.copied.request)).not.toContain("task-switched");

    expect(project.requests[harness].some((r) => textOf(r).includes("Keep the colours."))).toBe(
      true,
    );
    const calls = ({ conversation }: ModelRequest) =>
      conversation.filter(({ kind }) => kind === "toolCall").length;
    expect(calls(begun.limited.request)).toBeLessThan(calls(begun.copied.request));
    expect(limitedRequests).toBe(2);
    expect(project.harnessProcesses()).toEqual([]);
  });

  test("an agent with default permissions commits in its worktree", async () => {
    const commit = "echo fixed > fix.txt && git add fix.txt && git commit -qm Fix";
    const stray =
      'cd "$(git rev-parse --git-common-dir)"; touch hooks/stray ../stray; git config stray.key 1';
    const project = await harnessProject(
      { [harness]: inTurns([`{ ${commit}; } > said.txt 2>&1`, `(${stray})`, "wfa result done"]) },
      { "worktree.ts": WORKTREE },
    );
    // Not the project's own folder, which is in /tmp: codex's sandbox may write anywhere there.
    const cwd = join(project.home, "repository");
    const made = await project.shell(`set -e; git init -q ${cwd}; cp worktree.ts ${cwd}; cd ${cwd}
      git config user.name Test; git config user.email test@example.com
      git add .; git commit -qm Begin`);
    expect(made.code, made.stderr).toBe(0);

    const options = { cwd, env: { HARNESS: harness } };
    const { code, stdout, stderr } = await project.awf(["run", "worktree.ts", "--json"], options);

    expect(code, stderr).toBe(0);
    const { branch, path } = JSON.parse(stdout).value;
    expect(readFileSync(join(path, "said.txt"), "utf8")).toBe("");
    expect((await project.shell(`git show ${branch}:fix.txt`, { cwd })).stdout).toBe("fixed\n");
    const strayed = [
      existsSync(join(cwd, ".git/hooks/stray")),
      existsSync(join(cwd, "stray")),
      readFileSync(join(cwd, ".git/config"), "utf8").includes("stray"),
    ];
    // claude puts no sandbox round commands.
    expect(strayed).toEqual(Array(3).fill(harness === "claude"));
  });
});
