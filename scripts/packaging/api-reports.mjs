import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from "@microsoft/api-extractor";
import { PACKAGES, ROOT } from "./packages.mjs";

export const REPORTS = join(ROOT, "docs", "api");

const SILENT = { default: { logLevel: ExtractorLogLevel.None } };

/**
 * By file name, a report of each typed entry point of each package, from its built declarations.
 * `./internal` and the entries under it promise nothing, so they have none.
 */
export function apiReports() {
  const entries = PACKAGES.flatMap(({ name, folder, manifest }) =>
    Object.entries(manifest.exports ?? {})
      .flatMap(([path, { types }]) =>
        types && !path.startsWith("./internal") ? [{ path, types }] : [],
      )
      .map(({ path, types }) => ({
        report: `${join(name, path).replaceAll("/", ".")}.api.md`,
        folder,
        types: join(folder, types),
      })),
  );
  const drafts = mkdtempSync(join(tmpdir(), "awf-api-"));
  try {
    const configs = entries.map((entry) => configure(entry, drafts));
    if (!configs[0]) throw new Error("No package has a typed entry point.");
    // One program for all, since each would read Node's and zod's types again.
    const additionalEntryPoints = entries.map(({ types }) => types);
    const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
    for (const config of configs) extract(config, compilerState);
    return new Map(
      entries.map(({ report }) => [report, readFileSync(join(drafts, report), "utf8")]),
    );
  } finally {
    rmSync(drafts, { recursive: true });
  }
}

/**
 * @param {ExtractorConfig} config
 * @param {CompilerState} compilerState
 */
function extract(config, compilerState) {
  /** @type {string[]} */
  const errors = [];
  Extractor.invoke(config, {
    compilerState,
    localBuild: true,
    messageCallback(message) {
      if (message.logLevel === "error") errors.push(message.formatMessageWithLocation(ROOT));
      message.handled = true;
    },
  });
  if (errors.length > 0) throw new Error(errors.join("\n"));
}

/**
 * @param {{ report: string, folder: string, types: string }} entry
 * @param {string} drafts
 */
function configure({ report, folder, types }, drafts) {
  const compilerOptions = {
    module: "nodenext",
    target: "es2023",
    strict: true,
    skipLibCheck: true,
    types: ["node"],
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      newlineKind: "lf",
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: drafts,
        reportTempFolder: join(drafts, "temp"),
        // A type that an export mentions is as public as the export.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: SILENT,
        tsdocMessageReporting: SILENT,
      },
    },
  });
}
