import { once } from "node:events";
import { type Harness, NO_USAGE } from "@awf/harness";

/**
 * A harness with no model and no start-up, so that only awf's share of a turn is left. Each turn
 * asks `boss` through the real `wfa`, unless its prompt says "Hold": that one stays under way.
 */
export const instant: Harness = {
  name: "instant",
  efforts: [],
  resumes: true,
  detect: async () => ({ found: true, path: process.execPath, version: async () => "1" }),
  open: async ({ cwd, env, spawn }) => ({
    ref: { id: "session", cwd },
    async *turn(prompt, signal) {
      process.send?.({ dispatchedAt: Number(process.hrtime.bigint()) / 1e6, path: env.PATH });
      if (prompt.includes("Hold")) {
        await once(signal, "abort");
        yield { kind: "ending", ending: { kind: "interrupted" }, usage: NO_USAGE };
        return;
      }
      const { code } = await spawn("wfa", ["send", "--await-reply", "boss", "Ship?"]).exited;
      if (code !== 0) throw new Error(`wfa exited with ${code}.`);
      setImmediate(() => process.send?.({ asked: true }));
      yield { kind: "ending", ending: { kind: "completed" }, usage: NO_USAGE };
    },
    release: async () => {},
  }),
};
