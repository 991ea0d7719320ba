import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "./plugin.ts";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes `THIRD-PARTY-NOTICES.txt`, with the licence of each package that the bundle has code from. */
export const bundledLicences: Plugin = {
  name: "bundled-licences",
  setup(build) {
    const { outdir = "dist" } = build.initialOptions;
    build.onEnd(async ({ metafile }) => {
      const files = Object.values(metafile?.outputs ?? {}).flatMap((it) => Object.keys(it.inputs));
      const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
      const notices = await Promise.all([...folders].map(noticeOf));
      await mkdir(outdir, { recursive: true });
      await writeFile(
        join(outdir, "THIRD-PARTY-NOTICES.txt"),
        notices.sort().join(`\n${"=".repeat(80)}\n\n`),
      );
    });
  },
};

async function noticeOf(folder: string): Promise<string> {
  const read = (file: string) => readFile(join(folder, file), "utf8");
  const { name, version, license } = JSON.parse(await read("package.json"));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = await Promise.all(files.map(read));
  return `${[`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join("\n\n")}\n`;
}
