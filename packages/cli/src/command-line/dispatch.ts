import { AwfError } from "@awf/core";
import manifest from "../../package.json" with { type: "json" };
import { stdout } from "../terminal/output.ts";
import { reportFailure } from "./failure.ts";
import { parseCall, splitAtDashes } from "./parse.ts";
import { COMMANDS, commandNamed } from "./table.ts";
import { withWatchdog } from "./with-watchdog.ts";

/** Does what the words after `awf` ask, and gives the exit code. Never rejects. */
export async function dispatch(words: readonly string[]): Promise<number> {
  const [name, ...rest] = words;
  const [head] = splitAtDashes(words);
  const json = head.includes("--json");
  const spec = commandNamed(name);
  try {
    if (name === "--complete") {
      stdout.lines(await (await import("./complete.ts")).complete(rest));
    } else if (name === "--attempt" || name === "--wake") {
      const load = withWatchdog(() => import("../commands/attempt.ts"));
      return await (await load()).attempt(words);
    } else if (name === "--service") {
      return await (await import("../commands/service-process.ts")).serviceProcess(words);
    } else if (name === "--version" || name === "-v") {
      stdout.lines([manifest.version]);
    } else if (
      name === undefined ||
      name === "help" ||
      head.includes("--help") ||
      head.includes("-h")
    ) {
      const { helpText } = await import("./help.ts");
      stdout.lines([await helpText(name === "help" ? rest[0] : name)]);
      return name === undefined ? 2 : 0;
    } else if (spec) {
      const { options, ...call } = parseCall(name, spec, rest);
      return await (await spec.load())(options, call);
    } else {
      const problem = name.startsWith("-")
        ? `Give the command before ${name}`
        : `There is no command "${name}"`;
      const names = Object.keys(COMMANDS).join(", ");
      throw new AwfError("usage", `${problem}. The commands: ${names}; see \`awf --help\`.`);
    }
    return 0;
  } catch (error) {
    const exit = reportFailure(error, json);
    return spec?.refusalExit ?? exit;
  }
}
