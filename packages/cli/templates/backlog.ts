import {
  defineWorkflow,
  type LandOptions,
  type Outcome,
  type WorkflowContext,
  type Worktree,
  z,
} from "@awf/workflow";

const MOST_REVIEWS = 3;
/** A longer diff is left for the reviewer to read by itself. */
const LONGEST_DIFF = 30_000;

export const Args = z.object({
  task: z.array(z.string().trim().min(1)).min(1).describe("What to do; repeat it for each task"),
  check: z.string().optional().describe("The command that must pass, such as npm test"),
  setup: z.string().optional().describe("Runs once in each new worktree, such as npm ci"),
  copy: z.array(z.string()).optional().describe("An untracked file that each worktree needs"),
  onto: z.string().optional().describe("The branch to land the work on"),
  base: z.string().optional().describe("Where tasks start until that branch exists"),
  runtime: z.array(z.string()).default(["claude"]).describe("Who implements, and who takes over"),
  reviewer: z.array(z.string()).optional().describe("Who reviews (default: as --runtime)"),
  concurrency: z.int().min(1).default(8).describe("How many tasks are under way at once"),
  assume: z.boolean().optional().describe("Let agents go on with a guess until you answer"),
});
type Args = z.output<typeof Args>;

export const Review = z.object({
  approved: z.boolean(),
  notes: z.string().describe("What must change, if anything"),
});

// awf run backlog.ts -- --task "Add a --version flag" --check "npm test" --onto night
export default defineWorkflow({
  meta: { name: "backlog", description: "Takes each task to a checked and reviewed branch" },
  args: Args,

  async run(wf, args) {
    const tasks = withKeys(args.task);
    const results = await wf.parallel(tasks, (task) => doTask(wf, task, args), {
      key: (task) => task.key,
      concurrency: args.concurrency,
      // A task that throws fails its own item, for `awf retry`, and the others go on.
      settle: true,
    });
    return results.map((result, index) => ({
      ...tasks[index],
      done: result.ok,
      ...(result.ok ? result.value : { reason: result.error.message }),
    }));
  },

  present: (rows) => `Tasks done: ${rows.filter((row) => row.done).length} of ${rows.length}.`,
});

export async function doTask(wf: WorkflowContext, { key, text }: Task, args: Args) {
  const { check, setup, copy, onto, runtime, assume } = args;
  const base = (await tipOf(wf, onto)) ?? (await commitOf(wf, args.base ?? "HEAD"));
  const tree = await wf.worktree(key, { base, copy, setup: setup === "" ? [] : setup });
  const { cwd } = tree;
  const dev = await wf.agents.open({ key: `${key}.dev`, runtime, cwd });
  const reviewer = await wf.agents.open({
    key: `${key}.reviewer`,
    runtime: args.reviewer ?? runtime,
    cwd,
  });
  const lead = await wf.participants.connect({ key: "lead" });
  const purpose = "Ask what only a person can decide.";
  // With `assume`, a guess is committed and reviewed at once, and lands once the lead confirms it.
  await wf.messages.allow({ from: dev, to: lead, purpose, assume });

  async function implement(prompt: string, message: string, mustChange = false) {
    const summary = answerOf(await dev.run({ prompt, check, mustChange, timeout: "2h" }));
    const commit = await land(wf, tree, { onto: tree.branch, fixWith: dev, message });
    return { summary, commit, diff: await diffOf(wf, tree, (await tipOf(wf, onto)) ?? base) };
  }

  let prompt = `Do this task, with tests where they fit. Do not commit or push.\n\n${text}`;
  let message = text;
  for (let round = 1; ; round++) {
    let work = await implement(prompt, message);
    // Not `mustChange` from the start: after `awf retry`, the branch may have all of the work.
    if (!work.diff) work = await implement("Your branch has no change. Do the task.", text, true);
    const { summary, commit, diff } = work;
    if (!diff) throw new Error("the branch has no change");

    const review = answerOf(
      await reviewer.run({
        prompt: [
          "Review this work, and change no file. Approve it unless it is wrong or incomplete.",
          `The task:\n${text}`,
          `Its author says:\n${summary}`,
          diff,
        ].join("\n\n"),
        schema: Review,
        timeout: "30m",
      }),
    );
    if (review.approved) {
      if (onto === undefined) return { branch: tree.branch, commit };
      const landed = await land(wf, tree, { onto, check, fixWith: dev, message });
      return { branch: tree.branch, commit: landed, onto };
    }
    if (round === MOST_REVIEWS)
      throw new Error(`not approved in ${round} reviews: ${review.notes}`);
    prompt = `The reviewer sent your work back. Fix this, or say why it is right.\n\n${review.notes}`;
    message = `Address the review of ${key}\n\n${review.notes}`;
  }
}

function answerOf<Value>({ outcome }: { outcome: Outcome<Value> }): Value {
  if (outcome.answered) return outcome.value;
  throw new Error(`${outcome.kind}: ${outcome.reason}`);
}

/** Onto the worktree's own branch, a landing only commits. */
async function land(wf: WorkflowContext, tree: Worktree, options: LandOptions) {
  const landing = await wf.land(tree, options);
  if (landing.landed) return landing.commit;
  throw new Error(`not landed: ${landing.reason}`);
}

async function tipOf(wf: WorkflowContext, branch: string | undefined) {
  if (branch === undefined) return undefined;
  const command = ["git", "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`];
  return (await wf.exec(command, { reject: true, undoable: true })).stdout.trim() || undefined;
}

async function commitOf(wf: WorkflowContext, name: string) {
  const command = ["git", "rev-parse", "--verify", "--end-of-options", `${name}^{commit}`];
  return (await wf.exec(command, { reject: true })).stdout.trim();
}

async function diffOf(wf: WorkflowContext, { cwd }: Worktree, base: string) {
  const command = ["git", "diff", "--no-color", "--no-ext-diff", `${base}...HEAD`, "--"];
  const { stdout } = await wf.exec(command, { cwd, reject: true, undoable: true });
  if (stdout.trim() === "") return undefined;
  return stdout.length > LONGEST_DIFF
    ? `Read the diff: ${command.join(" ")}`
    : `The diff:\n${stdout}`;
}

interface Task {
  readonly key: string;
  readonly text: string;
}

/** A key names a task in branches and commands, so it is short and easy to type. */
export function withKeys(texts: readonly string[]): Task[] {
  const taken = new Set<string>();
  return texts.map((text, index) => {
    const plain = text.normalize("NFKD").toLowerCase().replaceAll("ß", "ss");
    const words = plain.replace(/(?![a-z])[\p{L}\p{M}'’]/gu, "").match(/[a-z\d]+/g) ?? [];
    const telling = words.filter((word) => !/^(?:an?|the|to|of|in|for|and)$/.test(word));
    const short = telling.slice(0, 3).join("-").slice(0, 24).replace(/-$/, "");
    const stem = /[a-z]{2}/.test(short) ? short : `task-${index + 1}`;
    let key = stem;
    for (let count = 2; taken.has(key); count++) key = `${stem}-${count}`;
    taken.add(key);
    return { key, text };
  });
}
