import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { hang } from "@awf/scripted-model";
import { execa } from "execa";
import { expect, test } from "vitest";
import { OpenRequests } from "./open-requests.ts";
import { realCodex } from "./test-support/real-codex.ts";

/** Each request that codex can make, and the event that it becomes. One with none gets an error at once. */
const REQUESTS: Readonly<Record<string, "permission" | "question" | undefined>> = {
  "item/commandExecution/requestApproval": "permission",
  "item/fileChange/requestApproval": "permission",
  "item/permissions/requestApproval": "permission",
  "item/tool/requestUserInput": "question",
  "mcpServer/elicitation/request": "question",
  // For a client that brings its own tools, login or attestation, as awf does not.
  "item/tool/call": undefined,
  "account/chatgptAuthTokens/refresh": undefined,
  "attestation/generate": undefined,
  // For turns that were started in the protocol's first version.
  applyPatchApproval: undefined,
  execCommandApproval: undefined,
};

test("the pinned codex sends only requests, notifications and items that have been looked at", async () => {
  const { env, root } = await realCodex(hang);
  const out = join(root, "types");
  const args = ["app-server", "generate-ts", "--experimental", "--out", out];
  await execa("codex", args, { env, extendEnv: false });
  async function namesIn(type: string, field: string): Promise<string[]> {
    const source = await readFile(join(out, `${type}.ts`), "utf8");
    const found = source.matchAll(new RegExp(`"${field}": "([^"]+)"`, "g"));
    return [...found].map(([, name = ""]) => name).sort();
  }

  const raised = (await namesIn("ServerRequest", "method")).map((method) => {
    let kind: string | undefined;
    const raise = (event: { kind: string }) => {
      kind = event.kind;
      return true;
    };
    const permissions = { level: "workspace", write: [], network: false } as const;
    const requests = new OpenRequests(
      { raise, steer: async () => false, note: async () => false },
      permissions,
    );
    const isTaken = requests.take({ method, params: {}, id: 1, respond() {} });
    expect(isTaken, method).toBe(kind !== undefined);
    return [method, kind];
  });
  expect(Object.fromEntries(raised)).toStrictEqual(REQUESTS);

  // Before you accept a new name here, see whether it ends a turn, or holds words for a person.
  const notifications = await namesIn("ServerNotification", "method");
  const items = await namesIn("v2/ThreadItem", "type");
  await expect(
    ["# Notifications", ...notifications, "", "# Items", ...items, ""].join("\n"),
  ).toMatchFileSnapshot("__snapshots__/protocol.txt");
});
