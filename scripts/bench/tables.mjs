// The benchmark's output, as Markdown.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { requirePrograms } from "../cluster/programs.mjs";
import { PEERS } from "./peer-list.mjs";
import { here } from "./processes.mjs";
import { figure } from "./report.mjs";

/** @import { Row } from "./report.mjs" */

/** @param {string} program */
const askVersion = (program) => execFileSync(program, ["--version"]).toString().trim();

/**
 * It names conda-forge's build, whose slow start is in every whole-process time.
 * @param {string} node
 */
function versionOf(node) {
  const isConda = existsSync(join(realpathSync(node), "../../conda-meta"));
  return `Node ${askVersion(node).slice(1)}${isConda ? " from conda-forge" : ""}`;
}

/** @param {{ peers: boolean }} options */
export function heading({ peers }) {
  return [
    `Measured on ${process.platform}, with ${availableParallelism()} cores of ${cpus()[0]?.model} and a load of ${figure(loadavg()[0] ?? 0)} at the start. Figures are medians of interleaved samples. Beside each ratio of times are the milliseconds that awf adds or saves.`,
    "",
    "- awf: SQLite in WAL mode, with every result synced. A log line, the start of a stage and the end of an item are synced with the next result.",
    ...(peers ? describePeers() : []),
  ].join("\n");
}

function describePeers() {
  /** @type {{ dependencies: Record<string, string> }} */
  const { dependencies } = JSON.parse(readFileSync(here("peers/package.json"), "utf8"));
  return [
    ...Object.entries(PEERS).map(
      ([name, peer]) => `- ${name} ${dependencies[peer.package]}: ${peer.durability}`,
    ),
    `- ${askVersion(join(requirePrograms("postgres"), "postgres"))}, on loopback.`,
  ];
}

/**
 * @param {string} topic
 * @param {string} node
 * @param {Row[]} rows
 */
export function table(topic, node, rows) {
  const titles = ["Measure", "awf", "Compared with", "Ratio", "Target", "Result"];
  const lines = [
    titles,
    titles.map(() => "---"),
    ...rows.map((row) => [row.measure, row.awf, row.beside, row.figure, row.target, result(row)]),
  ];
  return [
    `## ${topic}\n`,
    `Every figure in this table is from ${versionOf(node)}.\n`,
    ...lines.map((cells) => `| ${cells.join(" | ")} |`),
  ].join("\n");
}

/** @param {Row} row */
function result({ failed, target, met }) {
  if (failed) return "**not measured**";
  if (target === undefined) return "";
  if (met === undefined) return "needs the peers";
  return met ? "met" : "**missed**";
}
