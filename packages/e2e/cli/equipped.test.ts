import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callTool, type ModelRequest, say, shell } from "@awf/scripted-model";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeShopServer } from "../../harness/src/conformance/mcp-server.ts";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { START } from "../test-support/waiting-runs.ts";

const EVERYTHING = fileURLToPath(
  new URL("../../../scripts/harnesses/node_modules/.bin/mcp-server-everything", import.meta.url),
);
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

const attached = ({ prompt }: ModelRequest, name: string) =>
  new RegExp(`"([^"]*${name})"`).exec(prompt)?.[1];

describe.each(HARNESSES)("on the real %s, with nobody at the prompt", (harness) => {
  test("an agent calls an MCP server's tool, sees an image, and reads a file from elsewhere", async () => {
    const flow = workflowFile(`async run(wf) {
      const demo = { command: ${JSON.stringify(EVERYTHING)}, env: { DEMO_KEY: process.env.KEY + "2" } };
      const a = await wf.agents.open({ key: "a", runtime: "${harness}", mcp: { demo } });
      const files = ["shot.jpg", process.env.HOME + "/crash log.txt"];
      return (await a.run({ prompt: "Look.", files })).outcome.value;
    }`);
    const script = (request: ModelRequest) => {
      const log = attached(request, "crash log.txt");
      const moves = [
        callTool("mcp__demo__echo", { message: "over-mcp" }),
        harness === "claude" ? callTool("Read", { file_path: log }) : shell(`cat '${log}'`),
        shell("wfa result seen"),
      ];
      return moves[request.step] ?? say("Done.");
    };
    // Named as a JPEG, as a download often is.
    const files = { "flow.ts": flow, "shot.jpg": Buffer.from(PNG, "base64") };
    const project = await harnessProject({ [harness]: script }, files);
    writeFileSync(join(project.home, "crash log.txt"), "out-of-memory");

    const run = await project.awf([...START, "--json"], { env: { KEY: "hunter" } });

    expect(jsonLines(run.stdout), run.stderr).toMatchObject([{ value: "seen" }]);
    const [first, ...later] = project.requests[harness];
    expect(JSON.stringify(first?.body)).toMatch(new RegExp(`image/png.{0,20}${PNG.slice(0, 32)}`));
    expect(later.at(-1)?.toolResults).toEqual([
      expect.stringContaining("Echo: over-mcp"),
      expect.stringContaining("out-of-memory"),
      expect.anything(),
    ]);
    expect(await project.shell('grep -rl hunter2 .awf "$AWF_HOME"')).toMatchObject({ code: 1 });
    expect(project.harnessProcesses()).toEqual([]);
  });

  test("a server that quotes its key in an error gets it into no log or transcript", async () => {
    const server = createServer((request, response) => {
      response.writeHead(400).end(`Invalid key: ${request.headers.authorization}`);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const flow = workflowFile(`async run(wf) {
      const headers = { Authorization: "Bearer " + process.env.KEY + "-secret" };
      const mcp = { tracker: { url: "http://127.0.0.1:${server.address().port}/mcp", headers } };
      const a = await wf.agents.open({ key: "a", runtime: "${harness}", mcp });
      return (await a.run({ prompt: "Look." })).outcome.value;
    }`);
    const project = await harnessProject(
      { [harness]: inTurns(["wfa result seen"]) },
      { "flow.ts": flow },
    );

    const run = await project.awf(START, { env: { KEY: "invented" } });

    expect(run).toMatchObject({ stdout: "seen\n", stderr: expect.stringContaining("tracker") });
    expect(run.stderr).not.toContain("invented-secret");
    expect(await project.shell("grep -rl invented-secret .awf")).toMatchObject({ code: 1 });
  });

  test("a server's question waits for a participant, and the next call gets the answer", async () => {
    const flow = workflowFile(`async run(wf) {
      const a = await wf.agents.open({
        key: "a",
        runtime: "${harness}",
        mcp: { shop: JSON.parse((await import("node:fs")).readFileSync("shop.json")) },
        ask: await wf.participants.connect({ key: "lead" }),
      });
      return (await a.run({ prompt: "Restock." })).outcome.value;
    }`);
    const script = ({ conversation }: ModelRequest) => {
      const calls = conversation.filter(({ kind }) => kind === "toolResult");
      const last = conversation.findLast(({ kind }) => kind === "prompt" || kind === "toolResult");
      if (calls.length === 0 || (calls.length === 1 && last?.text.includes("41")))
        return callTool("mcp__shop__restock", {});
      const restocked = /accept (\d+)/.exec(last?.text ?? "");
      return restocked ? shell(`wfa result ${restocked[1]}`) : say("Waiting.");
    };
    const project = await harnessProject({ [harness]: script }, { "flow.ts": flow });
    await project.write({ "shop.json": JSON.stringify(writeShopServer(project.dir)) });

    await project.awf([...START, "--park"]);
    const inbox = async () => jsonLines((await project.awf(["inbox", "--open", "--json"])).stdout);
    expect(await inbox()).toMatchObject([{ text: expect.stringMatching(/shop asks: How many/) }]);
    await project.awf(["reply", "r1", "a", "41"]);

    const output = () => project.read(".awf/runs/flow/r1/output.json").then(JSON.parse);
    await expect.poll(output).toMatchObject({ value: "42" });
  });
});
