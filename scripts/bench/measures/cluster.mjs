import { existsSync } from "node:fs";
import { here, start } from "../processes.mjs";

/** `cluster.mjs` is a program of its own, which prints its figures as one line of JSON. */
export async function measure() {
  const script = here("cluster.mjs");
  if (!existsSync(script)) return [];
  const output = await start([process.execPath, script]).succeeds();
  const figures = JSON.parse(output.split("\n").findLast((line) => line.startsWith("{")));
  return Object.entries(figures).map(([name, value]) => ({
    measure: `Many workers: ${name}`,
    awf: typeof value === "object" ? JSON.stringify(value) : String(value),
  }));
}
