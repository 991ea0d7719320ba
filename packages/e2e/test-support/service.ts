import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { jsonLines } from "./awf-process.ts";
import type { ScratchProject, StartOptions } from "./scratch-project.ts";

export async function serviceStatus(project: ScratchProject, options?: StartOptions) {
  return jsonLines((await project.awf(["service", "status", "--json"], options)).stdout)[0];
}

/** A server on loopback that keeps each JSON body. One that `hangs` never answers. */
export async function webhook({ hangs = false } = {}) {
  const items: Record<string, string>[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body) items.push(JSON.parse(body));
    if (!hangs) response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, items };
}
