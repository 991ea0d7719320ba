import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { wakingEnvironment } from "./coordinator.ts";

const TEXT = "AWF_TEST_SECRET=pässwörd€\r\n";

function wakeWith(dotEnv: Uint8Array): Promise<Record<string, string>> {
  const cwd = mkdtempSync(join(tmpdir(), "awf-env-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, ".env"), dotEnv);
  const waking = { node: "node", awf: "awf", path: "/bin", variables: ["AWF_TEST_SECRET"] };
  return wakingEnvironment(cwd, waking);
}

test.for([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
] as const)("a secret is read unchanged from a .env in %s", async ([, bytes]) => {
  expect(await wakeWith(bytes)).toEqual({ AWF_TEST_SECRET: "pässwörd€", PATH: "/bin" });
});

test.for([
  ["Windows-1252", Buffer.from("AWF_TEST_SECRET=\x80", "latin1"), "not valid UTF-8"],
  ["cut-off UTF-16", Buffer.from([0xff, 0xfe, 0x41]), "not valid UTF-16LE"],
  ["UTF-16 with no mark", Buffer.from("AWF_TEST_SECRET=a", "utf16le"), "NUL characters"],
  ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 0x41, 0, 0, 0]), "UTF-32"],
] as const)("a .env in %s is refused, with its name and the cause", async ([, bytes, cause]) => {
  await expect(wakeWith(bytes)).rejects.toThrow(new RegExp(`\\.env: .*${cause}.*Save it as UTF-8`));
});
