import { join } from "node:path";
import { expect, inject } from "vitest";
import { linkClusterPackages } from "../../../scripts/cluster/checkout.mjs";
import {
  type Files,
  jsonLines,
  type ScratchProject,
  scratchProject,
} from "../test-support/index.ts";
import { newSchema, openStore } from "./records.ts";

export type Machine = Awaited<ReturnType<Awaited<ReturnType<typeof team>>["machine"]>>;

/** One record, and any number of machines, each with a name, a home and a checkout of its own. */
export async function team(
  files: Files,
  {
    lease = "30s",
    workers = true,
    postgres = inject("postgres"),
    temporal = inject("temporal"),
  } = {},
) {
  const schema = newSchema();
  const store = await openStore({ url: postgres, schema });
  const config = `import { postgres } from "@awf/store-postgres";
import { temporal } from "@awf/temporal";
export default {
  store: postgres({ url: process.env.DATABASE_URL, schema: "${schema}", lease: "${lease}" }),
  scheduler: ${workers} ? temporal({ address: process.env.TEMPORAL_ADDRESS }) : undefined,
};`;
  const entries = async (ref: string, type: string) =>
    (await store.read(ref, 0)).filter((entry) => entry.type === type);

  async function machine(name: string, given?: ScratchProject) {
    const project = given ?? (await scratchProject());
    await project.write({
      ...files,
      "awf.config.ts": config,
      // Node 20 has no `navigator`, and without one `pg` loads all of `fetch` to learn where it runs.
      "../machine.cjs": `require("node:os").hostname = () => "${name}";
        globalThis.navigator ??= { userAgent: "Node.js" };`,
    });
    linkClusterPackages(project.dir);
    Object.assign(project.env, {
      DATABASE_URL: postgres,
      TEMPORAL_ADDRESS: temporal,
      NODE_OPTIONS: `--require ${join(project.dir, "../machine.cjs")}`,
    });
    return {
      ...project,
      json: async (...args: string[]) => jsonLines((await project.awf([...args, "--json"])).stdout),
      async worker(workerName = name) {
        const worker = project.start(["worker", "--name", workerName, "--concurrency", "2"]);
        await worker.printed("is ready");
        return worker;
      },
    };
  }

  return {
    schema,
    store,
    config,
    machine,
    entries,
    endings: async (ref: string) =>
      (await entries(ref, "attempt-ended")).map(({ ending }) => ending.outcome),
    workersOf: async (ref: string) =>
      (await entries(ref, "attempt-started")).map(({ launch }) => launch.remote?.worker),
    reaches: (ref: string, status: string) =>
      expect
        .poll(async () => (await store.runs()).find((run) => run.ref === ref)?.status)
        .toBe(status),
  };
}
