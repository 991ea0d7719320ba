import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { LINK_PAGE } from "@awf/runner/internal/links";

const FILES = [
  { path: "/", file: "index.html", type: "text/html" },
  { path: "/page.js", file: "page.js", type: "text/javascript" },
  { path: "/page.css", file: "page.css", type: "text/css" },
  { path: LINK_PAGE, file: "link.html", type: "text/html" },
  { path: "/link.js", file: "link.js", type: "text/javascript" },
  { path: "/link.css", file: "link.css", type: "text/css" },
  { path: "/icon.svg", file: "icon.svg", type: "image/svg+xml" },
];

export type Assets = ReadonlyMap<string, { readonly type: string; readonly body: string }>;

/** Reads the page's files at start-up, so that no request's path ever reaches the file system. */
export async function loadAssets(): Promise<Assets> {
  // Resolve by the package's name, since this code may be bundled into another package.
  const root = dirname(createRequire(import.meta.url).resolve("@awf/web/package.json"));
  const loading = FILES.map(async ({ path, file, type }) => {
    return [
      path,
      { type, body: await readFile(join(root, "dist", "page", file), "utf8") },
    ] as const;
  });
  return new Map(await Promise.all(loading));
}
