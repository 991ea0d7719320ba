import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { AWF_BIN } from "./awf-process.ts";
import type { ScratchProject } from "./scratch-project.ts";
import { workflowFile } from "./workflow-file.ts";

/** Call it inside a test. The SDK's client, named `desk`, on the built `awf mcp` in the project. */
export async function connectMcp(project: ScratchProject, options?: ClientOptions) {
  const client = new Client({ name: "desk", version: "1" }, options);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [AWF_BIN, "mcp"],
    cwd: project.dir,
    env: project.env as Record<string, string>,
    stderr: "ignore",
  });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return {
    client,
    /** The result's JSON, with `isError` if it is a tool error. */
    async call(name: string, input: Record<string, unknown> = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      const [{ text }] = content as [{ text: string }];
      const result = text.startsWith("{") ? JSON.parse(text) : { error: text };
      return isError ? { isError, ...result } : result;
    },
  };
}

/**
 * Asks `owner`, and parks. Once woken it works until there is a file `go`, and returns the reply
 * with a variable of its own. While there is a file `stall`, it does not finish loading.
 */
export const WORKS_AFTER_REPLY = `import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { ParticipantReply } from "@awf/workflow";
const until = async (done) => { while (!done()) await setTimeout(20); };
await until(() => !existsSync("stall"));
${workflowFile(`
  events: { "owner:reply": ParticipantReply, ci: z.object({ build: z.number() }) },
  async run(wf) {
    const owner = await wf.participants.connect({ key: "owner" });
    await owner.post("Ship?");
    const won = await wf.race("decision", { owner });
    await wf.step("work", () => until(() => existsSync("go")));
    return { ...won.owner, key: process.env.DEPLOY_KEY };
  },`)}`;
