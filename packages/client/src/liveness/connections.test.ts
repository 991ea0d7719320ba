import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder, spawnAttempt } from "../test-support/project.ts";
import { Connections } from "./connections.ts";

function connections() {
  const made = new Connections();
  onTestFinished(() => made.close());
  return made;
}

/** Stands in for any number of attempts, and counts their callers. */
async function listener() {
  const socket = join(scratchFolder(), "s");
  const count = { accepted: 0, open: 0 };
  const server = createServer((caller: Socket) => {
    count.accepted++;
    count.open++;
    caller.on("close", () => count.open--).resume();
  });
  await once(server.listen(socket), "listening");
  onTestFinished(() => void server.close());
  const attempt = (token: string) => ({ host: hostname(), pid: process.pid, socket, token });
  return { count, attempt };
}

it("keeps no connection that was made while it closed", async () => {
  const { count, attempt } = await listener();
  const kept = connections();
  const checking = kept.isAlive(attempt("a"));
  kept.close();
  expect(await checking).toBe(true);
  await expect.poll(() => count).toEqual({ accepted: 1, open: 0 });
});

it("keeps 32 connections, however many are made at once", async () => {
  const { count, attempt } = await listener();
  const kept = connections();
  await Promise.all(Array.from({ length: 40 }, (_, n) => kept.isAlive(attempt(`${n}`))));
  await expect.poll(() => count).toEqual({ accepted: 40, open: 32 });
});

it.for(["h", "long-".repeat(40)])(
  "leaves no write waiting for a suspended attempt, and sees it die (home %#)",
  async (home) => {
    const { process: attempt, child, kill } = await spawnAttempt(join(scratchFolder(), home));
    const kept = connections();
    // Node stays alive for a waiting write, even on a socket that is unreferenced.
    const writes = () => process.getActiveResourcesInfo().filter((it) => it === "SimpleWriteWrap");
    child.kill("SIGSTOP");
    for (let n = 0; n < 20_000 && (await kept.isAlive(attempt)); n++);
    await expect.poll(writes).toEqual([]);

    expect(await kept.isAlive(attempt)).toBe(true);
    await kill();
    expect(await kept.isAlive(attempt)).toBe(false);
  },
);
