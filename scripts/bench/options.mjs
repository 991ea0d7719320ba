import { existsSync, realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { MEASURES } from "./catalogue.mjs";
import { messageOf } from "./processes.mjs";

const USAGE = `Usage: npm run bench -- [--only NAME]... [--no-peers] [--node PATH] [--peer-node PATH] [--keep]

  --only NAME       Take this measure alone. Repeat it, or separate names with commas.
  --no-peers        Neither install nor measure LangGraph, Mastra and DBOS.
  --node PATH       Measure awf on this Node, in place of the one that runs this.
  --peer-node PATH  Compare awf with the peers on this Node, which is 22.13 or later.
  --keep            Leave the scratch folder, with its records, to profile on.

${MEASURES.map(({ name, about }) => `  ${name.padEnd(16)}  ${about}`).join("\n")}`;

/** Exits after `--help`, or on a mistake. */
export function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        only: { type: "string", multiple: true },
        "no-peers": { type: "boolean" },
        node: { type: "string" },
        "peer-node": { type: "string" },
        keep: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const names = values.only?.flatMap((list) => list.split(","));
    const unknown = names?.find((name) => !MEASURES.some((measure) => measure.name === name));
    if (unknown !== undefined) throw new Error(`There is no measure "${unknown}".`);
    return {
      measures: MEASURES.filter(({ name }) => names?.includes(name) ?? true),
      peers: !values["no-peers"],
      node: values.node ? nodeAt(values.node) : process.execPath,
      peerNode: values["peer-node"] && nodeAt(values["peer-node"]),
      keep: values.keep,
    };
  } catch (error) {
    console.error(`${messageOf(error)}\n\n${USAGE}`);
    process.exit(2);
  }
}

/** @param {string} path */
function nodeAt(path) {
  if (!existsSync(path)) throw new Error(`There is no Node at ${path}.`);
  return realpathSync(path);
}
