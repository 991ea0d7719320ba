import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../test-support/scratch-folder.ts";
import { readSandboxFile } from "./sandbox-file.ts";

async function read(content: string | Uint8Array) {
  const { dir } = await scratchFolder({ "box.json": content });
  return readSandboxFile(join(dir, "box.json"))?.spec;
}

const TEXT = '{\r\n  "read": ["~/café//*x*/,]"],\r\n  "write": ["."]\r\n}\r\n';

test.for([
  ["with a byte-order mark", `\uFEFF${TEXT}`],
  ["as UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["with comments and last commas", TEXT.replace('["."]', '["."/* all */,], // of it')],
] as const)("it is read %s", async ([, content]) => {
  expect(await read(content)).toEqual({ read: ["~/café//*x*/,]"], write: ["."] });
});

test.for([
  ["", "is not JSON"],
  ['// why\n{\n"write": ["."] "read": []}', "comma expected (line 3)"],
  ['["."]', "takes an object with: read, write, network"],
  ['{"writes": []}', 'has no option "writes"'],
  ['{"write": "."}', 'needs `write` as a list, such as ["."]'],
  ['{"network": true}', "needs `network` as a list"],
  ['{"network": ["https://example.com/"]}', "Write a host alone"],
  ['{"network": ["*"]}', "Write a host alone"],
  ['{"network": ["example.com:70000"]}', "Write a host alone"],
] as const)("%j is refused: %s", async ([content, why]) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringContaining(why),
  });
});
