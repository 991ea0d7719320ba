import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, test } from "vitest";
import { AWF_BIN } from "../test-support/awf-process.ts";
import { scratchProject, workflowFile } from "../test-support/index.ts";
import { startInTmux } from "../test-support/tmux.ts";

test("in a terminal, the workflow gets the descriptors that are named, and the debugger", async () => {
  const project = await scratchProject({
    spec: "the spec",
    "flow.ts": workflowFile(`args: z.object({ spec: z.string() }),
    run: (wf, { spec }) => wf.step("read", async () => {
      const text = process.getBuiltinModule("node:fs").readFileSync(spec, "utf8");
      return text + ", " + typeof process.getBuiltinModule("node:inspector").url();
    }),`),
  });
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  const script = `node --inspect=${port} "$0" run flow.ts -- --spec /dev/fd/3 3<spec`;
  const terminal = startInTmux(["sh", "-c", script, AWF_BIN], project);
  await expect.poll(terminal.screen).toMatch(/the spec, string.*exited 0/s);
});
