import * as client from "@awf/client";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import type { PlaceOptions } from "./place.ts";

interface TickOptions extends PlaceOptions {
  readonly watch?: boolean;
  readonly json?: boolean;
}

export async function tick({ watch, json, ...place }: TickOptions): Promise<number> {
  const print = (ticked: client.Ticked) =>
    json ? stdout.json([{ v: 1, ...ticked }]) : stdout.lines(tickedLines(ticked));
  if (watch) {
    if (process.stderr.isTTY) stderr.lines(["Waking each run when it is due. Ctrl-C ends this."]);
    for await (const ticked of client.keepTicking(place)) print(ticked);
    return 0;
  }
  const all = await client.tick(place);
  all.forEach(print);
  if (all.length === 0 && !json && process.stdout.isTTY) stderr.lines(["No run is due."]);
  return all.some(({ outcome }) => outcome === "failed") ? 1 : 0;
}

export function tickedLines({ runRoot, ref, outcome, why }: client.Ticked): string[] {
  if (outcome === "woken") return [`✓ ${ref} woken (${runRoot})`];
  if (ref === undefined) return headline(`✗ ${runRoot} could not be read: ${why}`);
  return headline(`✗ ${ref} could not be woken (${runRoot}): ${why}`);
}
