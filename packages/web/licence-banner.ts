import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Puts the name and the licence of each bundled package at the top of each script. */
export const licenceBanner: Plugin = {
  name: "licence-banner",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile, outputFiles }) => {
      for (const [path, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        const script = outputFiles?.find((file) => file.path === resolve(path));
        if (!script?.path.endsWith(".js")) continue;
        const folders = Object.keys(inputs).flatMap((file) => PACKAGE.exec(file) ?? []);
        script.contents = Buffer.from(`${bannerOf(new Set(folders))}\n${script.text}`);
      }
    });
  },
};

function bannerOf(folders: ReadonlySet<string>): string {
  const namesByLicence = new Map<string, string[]>();
  for (const folder of folders) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`The page bundles ${folder}, which has no licence file to credit.`);
    const licence = readFileSync(join(folder, file), "utf8").trim();
    const name = folder.replace(/^.*node_modules\//, "");
    namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), name]);
  }
  const parts = [...namesByLicence].map(([licence, names]) => `${names.join(", ")}:\n\n${licence}`);
  return `/*! This script includes these packages.\n\n${parts.join("\n\n---\n\n").replaceAll("*/", "* /")}\n*/`;
}
