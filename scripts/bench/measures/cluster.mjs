import { existsSync } from "node:fs";
import { here, start } from "../processes.mjs";
import { figure } from "../report.mjs";

/** `cluster.mjs` is a program of its own, which prints its figures as one line of JSON. */
export async function measure() {
  const script = here("cluster.mjs");
  if (!existsSync(script)) return [];
  const output = await start([process.execPath, script]).succeeds();
  const line = output.split("\n").findLast((text) => text.startsWith("{"));
  const { oneWorker, twoWorkers } = JSON.parse(line).runsPerSecond;
  return [
    {
      measure: "Runs a second that ask, park and wake, on two workers with Postgres and Temporal",
      awf: figure(twoWorkers),
      beside: `on one worker ${figure(oneWorker)}`,
      figure: `${(twoWorkers / oneWorker).toFixed(2)}×`,
    },
  ];
}
