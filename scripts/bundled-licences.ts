// Two ways for a build to credit the packages that it bundles.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes `THIRD-PARTY-NOTICES.txt` beside the bundle. */
export const licenceFile: Plugin = {
  name: "licence-file",
  setup(build) {
    const { outdir = "dist" } = build.initialOptions;
    build.onEnd(({ metafile }) => {
      const files = Object.values(metafile?.outputs ?? {}).flatMap((it) => Object.keys(it.inputs));
      mkdirSync(outdir, { recursive: true });
      writeFileSync(join(outdir, "THIRD-PARTY-NOTICES.txt"), noticesFor(files));
    });
  },
};

/** Puts the notices at the top of each script, since a browser gets no other file. */
export const licenceBanner: Plugin = {
  name: "licence-banner",
  setup(build) {
    build.onEnd(({ metafile, outputFiles }) => {
      for (const [path, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        const script = outputFiles?.find((file) => file.path === resolve(path));
        if (!script?.path.endsWith(".js")) continue;
        const notices = noticesFor(Object.keys(inputs)).replaceAll("*/", "* /");
        const banner = `/*! This script includes these packages.\n\n${notices}*/`;
        script.contents = Buffer.from(`${banner}\n${script.text}`);
      }
    });
  },
};

/** Each licence once, under the packages among `files` that have it. */
function noticesFor(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const read = (file: string) => readFileSync(join(folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (texts.length === 0 && !license) throw new Error(`${name} states no licence to credit.`);
    const text = texts.map(read).join("\n\n");
    packagesByText.set(text, [
      ...(packagesByText.get(text) ?? []),
      `${name} ${version} (${license})`,
    ]);
  }
  return [...packagesByText]
    .map(([text, packages]) => `${packages.join("\n")}\n\n${text}\n`)
    .join(`\n${"=".repeat(80)}\n\n`);
}
