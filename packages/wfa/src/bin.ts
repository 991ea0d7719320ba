import { isAbsolute } from "node:path";
import { commands } from "./command/commands.ts";
import { exchange, readTurn } from "./command/exchange.ts";
import { Failure, isFailure, usageError } from "./command/failure.ts";
import { asksForHelp, help } from "./command/help.ts";
import { print, readInput, STDERR, STDOUT } from "./command/stdio.ts";
import type { Response } from "./wire.ts";

/** The launcher passes the agent's folder, then what the agent typed. */
function respond([folder = "", name, ...args]: string[]): Response {
  if (!isAbsolute(folder)) {
    throw new Failure(2, "wfa works only through the launcher that a run gives its agent.");
  }
  if (name === undefined) throw usageError("name a command.");
  if (name === "help" || asksForHelp([name])) return { exit: 0, text: help(args[0]) };
  const command = commands.get(name);
  if (!command) throw usageError(`there is no command ${JSON.stringify(name)}.`);
  if (asksForHelp(args)) return { exit: 0, text: help(name) };

  // Read the turn before the input. Input may come slowly, and a call belongs to the turn in which
  // it began.
  const turn = readTurn(folder);
  return exchange(folder, { turn, call: command.parse(args, readInput) });
}

const argv = process.argv.slice(2);
try {
  const response = respond(argv);
  print(STDOUT, response.text);
  if (response.reminder) print(STDERR, response.reminder);
  process.exitCode = response.exit;
} catch (error) {
  if (!isFailure(error)) throw error;
  // Print a refusal on standard output, as the run's own refusals are.
  if (error.exit === 1) print(STDOUT, `${error.message}\n`);
  else print(STDERR, `${error.message}\n\n${help(argv[1])}`);
  process.exitCode = error.exit;
}
