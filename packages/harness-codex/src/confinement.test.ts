import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { codex } from "./index.ts";

test.each([
  ["darwin", undefined, "/etc/ssl/cert.pem"],
  ["darwin", "/company/roots.pem", "/company/roots.pem"],
  ["linux", undefined, undefined],
] as const)("in a sandbox on %s, with SSL_CERT_FILE=%s, codex reads %s", async (os, own, file) => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue(os);
  onTestFinished(() => platform.mockRestore());
  const home = join(tmpdir(), "awf-no-such-home");
  const env = { HOME: home, SSL_CERT_FILE: own };
  const needs = await codex.confinement?.needs({ cwd: home, channel: home, env });

  expect([needs?.env?.SSL_CERT_FILE, needs?.read]).toEqual([file, file ? [file] : []]);
});
