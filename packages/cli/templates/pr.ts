import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";

const RUNTIME = "claude";
const CHECK = "npm test";
const REMOTE = "origin";
const MOST_FIXES = 5;

// One run for each pull request. Have your CI, or a webhook, send its events:
//   awf emit --target pr.ts --id 42 opened '{"branch":"fix-login"}'
//   awf emit pr/42 ci '{"commit":"4f2a9c1","passed":false,"log":"2 tests failed"}'
//   awf emit pr/42 review '{"text":"Handle an empty name."}'
//   awf emit pr/42 owner:reply '{"text":"yes"}'
export default defineWorkflow({
  meta: { name: "pr", description: "Fixes a pull request until CI passes and its owner approves" },
  events: {
    opened: z.object({ branch: z.string() }),
    ci: z.object({ commit: z.string().min(7), passed: z.boolean(), log: z.string().default("") }),
    review: z.object({ text: z.string() }),
    closed: z.object({}),
    "owner:reply": ParticipantReply,
  },
  starts: ["opened"],

  async run(wf) {
    const { opened } = await wf.race("opened", { opened: wf.signal("opened") });
    const { branch } = opened.data;
    const ref = `refs/heads/${branch}`;
    await wf.exec(["git", "fetch", REMOTE], { reject: true });
    const tree = await wf.worktree("pr", { branch });
    const git = async (...words: string[]) =>
      (await wf.exec(["git", ...words], { cwd: tree.cwd, reject: true })).stdout.trim();
    const owner = await wf.participants.connect({ key: "owner" });
    const fixer = await wf.agents.open({
      key: "fixer",
      runtime: RUNTIME,
      cwd: tree.cwd,
      onLimit: "wait",
    });

    // A wake skips the loop's finished passes, so what the loop changes is kept in `wf.state`.
    const fixes = wf.state("fixes", 0);
    const passed = wf.state("passed", "");

    async function fix(what: string, details: string) {
      if (fixes.get() >= MOST_FIXES)
        return owner.post(`${branch} has had ${MOST_FIXES} fixes, so ${what} is yours to fix.`);
      fixes.set(fixes.get() + 1);
      const { outcome } = await fixer.run({
        prompt: `Fix ${what} below. Do not commit or push.\n\n${details}`,
        check: CHECK,
        timeout: "1h",
      });
      if (!outcome.answered) return owner.post(`I could not fix ${what}: ${outcome.reason}`);
      // Onto the worktree's own branch, a landing only commits.
      const saved = await wf.land(tree, { onto: tree.branch, message: `Fix ${what}` });
      if (!saved.landed) return owner.post(`I could not commit a fix: ${saved.reason}`);
      await git("push", REMOTE, `HEAD:${ref}`);
      await owner.post(`About ${what} on ${branch}: ${outcome.value}`);
    }

    const [ci, review, closed] = [wf.signal("ci"), wf.signal("review"), wf.signal("closed")];
    for await (const won of wf.select({ ci, review, closed, owner })) {
      if (won.closed) break;
      // People push to the branch too.
      await git("pull", "--ff-only", REMOTE, ref);
      const head = await git("rev-parse", "HEAD");

      if (won.review) await fix("the review comment", won.review.data.text);
      else if (won.owner) {
        if (!/^\s*(?:yes|approved?)[.!\s]*$/i.test(won.owner.text))
          await fix("the owner's request", won.owner.text);
        else if (passed.get() === head) return { approved: true, commit: head, fixes: fixes.get() };
        else await owner.post(`CI has not passed on ${head} yet. I will ask you when it has.`);
      } else if (head.startsWith(won.ci.data.commit)) {
        passed.set(won.ci.data.passed ? head : "");
        if (!won.ci.data.passed) await fix("the CI failure", won.ci.data.log);
        else await owner.post(`CI passes on ${branch}. Answer "yes", or say what to change.`);
      }
    }
    return { approved: false, fixes: fixes.get() };
  },
});
