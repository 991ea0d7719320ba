import { defineWorkflow, z } from "@awf/workflow";
// In your own project, `awf init --template backlog` writes this file.
import { Args, doTask, withKeys } from "../../packages/cli/templates/backlog.ts";

// awf run overnight.ts --id tonight --detach -- --task "Fix ABC-1" --task "Fix ABC-2" --check "npm test"
// In the morning: awf runs tonight
export default defineWorkflow({
  meta: { name: "overnight", description: "The backlog, with a push of each finished branch" },
  args: Args.extend({ remote: z.string().default("origin") }),

  async run(wf, args) {
    const results = await wf.parallel(
      withKeys(args.task),
      async (task) => {
        const { branch } = await doTask(wf, task, args);
        // Every wake runs this code again, but a command that has finished is not repeated.
        await wf.exec(["git", "push", "--", args.remote, branch], { reject: true });
        return branch;
      },
      { key: (task) => task.key, concurrency: args.concurrency, settle: true },
    );

    return results.map((result, index) => ({
      task: args.task[index],
      ...(result.ok ? { pushed: result.value } : { failed: result.error.message }),
    }));
  },
});
