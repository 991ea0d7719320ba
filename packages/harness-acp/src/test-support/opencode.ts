import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Script, startScriptedModel } from "@awf/scripted-model";
import { pinned } from "./pinned.ts";

// `opencode-ai` would install every build for the processor, at 200 MB each, so one is pinned.
const { platform, arch } = process;
const BUILD = `opencode-${platform}-${arch}${arch === "x64" ? "-baseline" : ""}`;

export const WHY_OPENCODE_CANNOT_RUN =
  platform === "linux" ? undefined : "only the Linux builds of opencode are pinned";

const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FFF"];

/** Makes `home` a home folder in which the pinned opencode follows `script`, with no network. */
export async function setUpOpencode(script: Script, home: string) {
  const model = await startScriptedModel(async (request) => {
    const reply = await script(request);
    // opencode's retries cannot be turned down, but it waits no longer than it is told to.
    return reply.kind === "httpError" ? { ...reply, headers: { "retry-after-ms": "1" } } : reply;
  });
  const bin = join(home, "bin");
  const config = join(home, ".config", "opencode");
  const catalogue = join(home, "models.json");
  await mkdir(bin, { recursive: true });
  await symlink(pinned(`${BUILD}/bin/opencode`), join(bin, "opencode"));
  await symlink(process.execPath, join(bin, "node"));
  await writeFile(catalogue, "{}");
  // opencode downloads ripgrep unless it finds one. No test searches, so this one matches nothing.
  await writeFile(join(bin, "rg"), "#!/bin/sh\nexit 1\n", { mode: 0o700 });

  // No setting stops opencode from installing its plugin package, but finding it installed does.
  await mkdir(join(config, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  await writeFile(join(config, "package-lock.json"), JSON.stringify(lock));

  const limit = { context: 1_000_000, output: 8000 };
  const variants = { low: { effort: "low" }, high: { effort: "high" } };
  const modalities = { input: ["text", "image"], output: ["text"] };
  const cost = { input: 3, output: 15 };
  const settings = {
    model: "scripted/priced",
    enabled_providers: ["scripted"],
    provider: {
      scripted: {
        npm: "@ai-sdk/anthropic",
        options: { baseURL: `${model.url}/v1`, apiKey: "scripted-model-invented-key" },
        models: {
          priced: { id: "scripted/priced", limit, variants, modalities, cost },
          unpriced: { id: "scripted/unpriced", limit, variants },
        },
      },
    },
    agent: { title: { disable: true } },
    share: "disabled",
    snapshot: false,
    lsp: false,
    formatter: false,
    experimental: { openTelemetry: false },
  };
  await writeFile(join(config, "opencode.json"), JSON.stringify(settings));

  const env = {
    HOME: home,
    PATH: `${bin}:/usr/bin:/bin`,
    // A test ends before Bun's optimizing compiler has paid for itself.
    BUN_JSC_useDFGJIT: "0",
    OPENCODE_PURE: "1",
    OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: "1",
    OPENCODE_MODELS_PATH: catalogue,
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
  };
  return { env, close: model.close };
}
