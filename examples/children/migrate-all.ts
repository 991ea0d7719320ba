import { ChildStoppedError, defineWorkflow, z } from "@awf/workflow";
import migrate from "./migrate.ts";

export default defineWorkflow({
  meta: { name: "migrate-all", description: "Move several services to the new logger at once." },
  args: z.object({ services: z.array(z.string()) }),

  async run(wf, { services }) {
    const results = await wf.parallel(
      services,
      (service) => wf.call(migrate, { service }, { key: service }),
      { settle: true },
    );
    return results.map((result) => {
      if (result.ok) return result.value.summary;
      const { error } = result;
      return error instanceof ChildStoppedError ? `Left out: ${error.reason}` : "Failed";
    });
  },
});
