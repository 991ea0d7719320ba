import type { Argv } from "yargs";
import { argumentsOf, type Command, flagsOf, kebabCase, synopsisOf } from "./command.ts";
import { COMMANDS, commandNamed } from "./table.ts";

/** The help of one command, or of `awf` itself when `name` is none. */
export async function helpText(name?: string): Promise<string> {
  // yargs is an ES module, and the bundle would turn a top-level import of it into a `require`.
  const { default: yargs } = await import("yargs");
  const cli = yargs([])
    .scriptName("awf")
    .locale("en")
    .version(false)
    .help("help", "Show help")
    .alias("help", "h")
    .wrap(Math.max(40, Math.min(100, process.stdout.columns || 100)));
  const spec = commandNamed(name);
  return (name && spec ? describeCommand(cli, name, spec) : describeAwf(cli)).getHelp();
}

function describeAwf(cli: Argv): Argv {
  for (const [name, spec] of Object.entries(COMMANDS)) {
    cli.command(synopsisOf(name, spec), spec.summary);
  }
  return cli
    .usage("awf <command>\n\nRuns TypeScript workflows of coding agents and the people they ask.")
    .option("version", { type: "boolean", describe: "Show the version" })
    .example("awf run review.ts --id r1", "Start the run review/r1")
    .example("awf inbox --open", "See the questions that wait")
    .example("awf reply review/r1 reviewer 'Ship it.'", "Answer one")
    .epilogue("`awf <command> --help` has each command's flags and examples.");
}

function describeCommand(cli: Argv, name: string, spec: Command): Argv {
  const passedOn = spec.passesOn ? ` [-- ${spec.passesOn}]` : "";
  cli.usage(`awf ${synopsisOf(name, spec)} [options]${passedOn}\n\n${spec.summary}`);
  for (const [key, { describe, choices }] of argumentsOf(spec)) {
    cli.positional(key, { describe, choices });
  }
  for (const [key, { type, describe, choices }] of flagsOf(spec)) {
    cli.option(kebabCase(key), { type: type === "boolean" ? type : "string", describe, choices });
  }
  for (const [line, meaning] of spec.examples) cli.example(line, meaning);
  return spec.details ? cli.epilogue(spec.details) : cli;
}
