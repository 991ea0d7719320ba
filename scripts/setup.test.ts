import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { expect, test } from "vitest";

const script = fileURLToPath(new URL("setup.mjs", import.meta.url));

test.for(["18.20.4", "20.9.0"])("tells a user of Node %s what to install", async (version) => {
  const pretend = `Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  const nodeOptions = ["--import", `data:text/javascript,${pretend}`];
  const { exitCode, stderr } = await execaNode(script, { nodeOptions, reject: false });
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`awf needs Node 20.19 or later, and this is ${version}.`);
});
