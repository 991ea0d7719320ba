import { ChildStoppedError, defineWorkflow, z } from "@awf/workflow";
import migrate from "./migrate.ts";

export default defineWorkflow({
  meta: { name: "migrate-all", description: "Move several services to the new logger at once." },
  args: z.object({ services: z.array(z.string()) }),

  async run(wf, { services }) {
    const migrateOne = async (service: string): Promise<string> => {
      try {
        const { summary } = await wf.call(migrate, { service }, { key: service });
        return summary;
      } catch (error) {
        if (error instanceof ChildStoppedError) return `Left out: ${error.reason}`;
        throw error;
      }
    };
    const results = await wf.parallel(services, migrateOne, { settle: true });
    return results.map((result) => (result.ok ? result.value : "Failed"));
  },
});
