import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  argumentsOf,
  type Command,
  flagsOf,
  kebabCase,
  type Parameter,
} from "../../cli/src/command-line/command.ts";
import { parseCall } from "../../cli/src/command-line/parse.ts";
import { commandNamed } from "../../cli/src/command-line/table.ts";
import { commands as wfaCommands } from "../../wfa/src/command/commands.ts";
import { scratchProject } from "../test-support/index.ts";
import { esbuild, releasedSource } from "./released.mjs";

const source = await releasedSource();

/** The table alone: the handlers that it loads on demand are left out. */
async function releasedCommands(): Promise<Record<string, Command>> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(source, "packages/cli/src/command-line/table.ts")],
    bundle: true,
    external: ["../commands/*"],
    format: "esm",
    write: false,
  });
  const code = Buffer.from(outputFiles[0].contents).toString("base64");
  return (await import(`data:text/javascript;base64,${code}`)).COMMANDS;
}

/** A folder is a fit value for any parameter that has no choices. */
const valuesFor = ({ choices }: Parameter) => choices ?? [tmpdir()];

test.each(Object.entries(await releasedCommands()))(
  "awf %s takes each argument and flag that it took",
  (name, released) => {
    const today = commandNamed(name);
    if (!today) return expect.unreachable(`awf ${name} is gone.`);
    const parse = (...words: string[]) => parseCall(name, today, words);

    const all = argumentsOf(released).map(([key, { choices }]) => [key, choices?.[0] ?? key]);
    const words = all.map(([, value]) => value);
    expect(parse(...words).options).toMatchObject(Object.fromEntries(all));

    const needed = argumentsOf(released).filter(
      ([, it]) => it.position === "required" || it.replacedBy,
    );
    expect(() => parse(...words.slice(0, needed.length))).not.toThrow();
    for (const [key, { choices = [] }] of argumentsOf(released))
      expect(today.parameters[key]?.choices ?? choices).toEqual(
        expect.arrayContaining([...choices]),
      );

    for (const [key, parameter] of flagsOf(released)) {
      const flag = `--${kebabCase(key)}`;
      const given = argumentsOf(released).some(([, { replacedBy }]) => replacedBy === key)
        ? words.slice(1)
        : words;
      if (parameter.type === "boolean") expect(parse(...given, flag).options[key], flag).toBe(true);
      else
        for (const value of valuesFor(parameter))
          expect(parse(...given, flag, value).options[key], flag).toBe(value);
    }
    if (released.passesOn) expect(parse(...words, "--", "--own").passedOn).toEqual(["--own"]);
  },
);

// `--complete` is in the completion scripts that users have saved.
test.each(["--version", "-v", "--help", "-h", "help", "--complete"])(
  "awf %s is still answered",
  async (word) => {
    const project = await scratchProject();
    expect(await project.awf([word])).toMatchObject({ code: 0, stderr: "" });
  },
);

test.each([
  ["result text", { text: "text" }],
  ["result --field value", { fields: [["field", "value"]] }],
  ["tool check {}", { name: "check", text: "{}" }],
  ["tool check --field value", { name: "check", fields: [["field", "value"]] }],
  ["peers --json", { json: true }],
  ["send peer text", { peer: "peer", text: "text", awaitReply: false }],
  [
    "send --await-reply --timeout 10m --option a --option b peer text",
    { awaitReply: true, timeout: "10m", options: ["a", "b"] },
  ],
  ["reply --await-reply --timeout 10m peer text", { awaitReply: true, timeout: "10m" }],
  ["ask --option a text", { text: "text", options: ["a"] }],
])("wfa %s is still accepted", (line, call) => {
  const [command, ...words] = line.split(" ");
  expect(wfaCommands.get(command)?.parse(words, () => undefined)).toMatchObject({
    command,
    ...call,
  });
});
