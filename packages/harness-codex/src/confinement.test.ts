import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

async function needsWith(config) {
  const home = mkdtempSync(join(tmpdir(), "awf-codex-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, "config.toml"), config);
  return codex.confinement.needs({ cwd: "/app", channel: home, env: { CODEX_HOME: home } });
}

test.each([
  ['model_provider = "own"\n[model_providers.own]\nbase_url = "https://own.example/v1"'],
  ['"model_provider" = "own"\r\nmodel_providers.own."base_url" = \'https://own.example/v1\''],
  [
    'model_provider = "own"\nmodel_providers = { own = { name = "#1", base_url = "https://own.example" } }',
  ],
  [
    `notes = """\n[x]\nbase_url = "https://other.example"\n"""\nmodel_provider = "own"\nopenai_base_url = "https://own.example"`,
  ],
])("a sandbox lets codex reach only the provider that %j names", async (config) => {
  expect((await needsWith(config)).domains).toEqual(["own.example:443"]);
});

test.each([
  ["", true],
  ['# "/app"\n[projects."/other"]\ntrust_level = "trusted"', true],
  ["[projects.'/app']\ntrust_level = \"untrusted\"", false],
  ["projects = {}", false],
  ["not toml", false],
])("with %j, trust in the folder is added: %s", async (config, added) => {
  const trust = added ? '\n[projects."/app"]\ntrust_level = "trusted"\n' : "";
  expect((await needsWith(config)).files[".codex/config.toml"]).toBe(config + trust);
});
