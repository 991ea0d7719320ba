import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { callTool, type ModelRequest, say, shell } from "@awf/scripted-model";
import { beforeEach, expect, test } from "vitest";
import { SHOP_SECRET, writeShopServer } from "../../harness/src/conformance/mcp-server.ts";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { START } from "../test-support/waiting-runs.ts";

beforeEach(({ skip }) => skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX));

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

test.for(HARNESSES)(
  "in a sandbox, %s calls an MCP server, and gets the attached files but not their neighbour",
  async (harness) => {
    const flow = workflowFile(`async run(wf) {
      const shop = JSON.parse((await import("node:fs")).readFileSync("shop.json"));
      const a = await wf.agents.open({ key: "a", runtime: "${harness}", sandbox: {}, mcp: { shop } });
      const files = ["shot.png", "crash log.txt"].map((name) => process.env.HOME + "/" + name);
      const { outcome } = await a.run({ prompt: "Look.", files });
      return outcome.value ?? outcome.reason;
    }`);
    function script({ prompt, step }: ModelRequest) {
      const log = /"([^"]*crash log\.txt)"/.exec(prompt)?.[1] ?? "";
      const moves = [
        callTool("mcp__shop__order", { item: "nails" }),
        shell(`cat ${shellWords([log])}`),
        shell(`cat ${shellWords([join(project.home, "diary.txt")])}`),
        shell("wfa result seen"),
      ];
      return moves[step] ?? say("Done.");
    }
    const project = await harnessProject({ [harness]: script }, { "flow.ts": flow });
    await project.write({ "shop.json": JSON.stringify(writeShopServer(project.dir)) });
    writeFileSync(join(project.home, "shot.png"), PNG, "base64");
    writeFileSync(join(project.home, "crash log.txt"), "out-of-memory");
    writeFileSync(join(project.home, "diary.txt"), "Dear diary");

    const { stdout, stderr } = await project.awf([...START, "--json"]);

    expect(jsonLines(stdout), stderr).toMatchObject([{ value: "seen" }]);
    const requests = project.requests[harness];
    expect(JSON.stringify(requests[0]?.body)).toMatch(
      new RegExp(`image/png.{0,20}${PNG.slice(0, 32)}`),
    );
    expect(requests.at(-1)?.toolResults).toEqual([
      expect.stringContaining("Ordered nails with its key"),
      expect.stringContaining("out-of-memory"),
      expect.stringMatching(/diary\.txt: (No such file|Operation not permitted)/),
      expect.anything(),
    ]);
    const kept = await project.shell(`grep -rl ${SHOP_SECRET} .awf "$AWF_HOME" "$TMPDIR"`);
    expect(kept).toMatchObject({ code: 1, stdout: "" });
    expect(project.harnessProcesses()).toEqual([]);
  },
);
