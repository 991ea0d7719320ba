import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { PEERS } from "./peer-list.mjs";
import { here } from "./processes.mjs";

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
export const ms = (value) => `${figure(value)} ms`;
export const megabytes = (value) => `${figure(value)} MB`;

/** The cells that judge a ratio, which is `undefined` when the peer it needs was not measured. */
export function atMost(limit, ratio, of) {
  return judged(`at most ${limit}× ${of}`, ratio, ratio <= limit);
}

export function atLeast(limit, ratio, of) {
  return judged(`at least ${limit}× ${of}`, ratio, ratio >= limit);
}

function judged(target, ratio, met) {
  return ratio === undefined ? { target } : { target, figure: `${ratio.toFixed(2)}×`, met };
}

/** The `beside` cell: each named figure that was measured. */
export function beside(figures, names, format) {
  const measured = names.filter((name) => figures[name] !== undefined);
  return measured.map((name) => `${name} ${format(figures[name])}`).join("; ");
}

/** A row is `{ measure, awf, beside, figure, target, met }`, and one with no target only informs. */
export function table(rows) {
  const lines = [
    ["Measure", "awf", "Beside", "Figure", "Target", "Result"],
    Array(6).fill("---"),
    ...rows.map((row) => [row.measure, row.awf, row.beside, row.figure, row.target, result(row)]),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function result({ failed, target, met }) {
  if (failed) return "**failed to run**";
  if (target === undefined) return "";
  if (met === undefined) return "needs the peers";
  return met ? "met" : "**missed**";
}

export function heading({ node, postgres }) {
  const version = (program) => execFileSync(program, ["--version"]).toString().trim();
  const { dependencies } = JSON.parse(readFileSync(here("peers/package.json"), "utf8"));
  const peers = Object.entries(PEERS).map(
    ([name, peer]) => `- ${name} ${dependencies[peer.package]}: ${peer.durability}`,
  );
  return [
    `Node ${version(node)} on ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load ${figure(loadavg()[0])} at the start. Figures are medians of interleaved samples.`,
    "",
    "- awf: SQLite in WAL mode, with every append synced but a log line or the start of a stage.",
    ...(postgres ? [...peers, `- ${version(join(postgres, "postgres"))}, on loopback.`] : []),
  ].join("\n");
}
