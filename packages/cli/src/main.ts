import { setImmediate } from "node:timers/promises";
import { declareOwnAwf } from "@awf/client/internal/own-awf";
import { dispatch } from "./command-line/dispatch.ts";
import { shareConfigLoader } from "./loading/share-loader.ts";
import { stderr, stdout } from "./terminal/output.ts";

// Take the real `process.exit` now: loading a workflow replaces it with one that fails the run.
const { exit } = process;

async function main(): Promise<void> {
  declareOwnAwf(process.argv[1] ?? "");
  shareConfigLoader();
  let code = await dispatch(process.argv.slice(2));

  await stdout.drained();
  // A stream reports a failed write just after it calls back.
  const failure = await Promise.race([stdout.closed, setImmediate(undefined)]);
  if (failure) {
    stderr.lines([`awf: standard output could not be written: ${failure.message}`]);
    code ||= 1;
  }
  await stderr.drained();

  // Exit even if a workflow has left timers or sockets open.
  exit(code);
}

void main();
