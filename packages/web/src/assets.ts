import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { HttpRefusal, wrongMethod } from "./responses.ts";

const FILES = [
  { path: "/", file: "index.html", type: "text/html" },
  { path: "/page.js", file: "page.js", type: "text/javascript" },
  { path: "/page.css", file: "page.css", type: "text/css" },
  { path: "/icon.svg", file: "icon.svg", type: "image/svg+xml" },
];

export type Assets = ReadonlyMap<string, { readonly type: string; readonly body: Buffer }>;

/** Read once, so no request ever names a file. */
export async function loadAssets(): Promise<Assets> {
  // By the package's name, since this code may be bundled into another package.
  const root = dirname(createRequire(import.meta.url).resolve("@awf/web/package.json"));
  const loading = FILES.map(async ({ path, file, type }) => {
    return [path, { type, body: await readFile(join(root, "dist", "page", file)) }] as const;
  });
  return new Map(await Promise.all(loading));
}

export function sendAsset(
  assets: Assets,
  { pathname }: URL,
  { method }: IncomingMessage,
  response: ServerResponse,
): void {
  const asset = assets.get(pathname);
  if (!asset) throw new HttpRefusal(404, "not-found", `There is no ${pathname}. The page is at /.`);
  if (method !== "GET" && method !== "HEAD") throw wrongMethod(pathname, "GET");
  response.writeHead(200, {
    "content-type": `${asset.type}; charset=utf-8`,
    "content-length": asset.body.length,
  });
  response.end(asset.body);
}
