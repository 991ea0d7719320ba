import { expect, test } from "vitest";
import { parseCall } from "./parse.ts";
import { COMMANDS } from "./table.ts";

const parse = (name: string, ...words: string[]) => parseCall(name, COMMANDS[name], words);

test.each([
  "007",
  "1e3",
  "0x10",
  "true",
  "false",
  "",
  "-",
  "-5",
  "- a list",
  "'quoted'",
  "a\n\nb",
  "$(x) 🙂",
])("the text %j passes unchanged, even after a switch", (text) => {
  expect(parse("reply", "r1", "a", "--to", "1.10", "--json", text).options).toEqual({
    run: "r1",
    agent: "a",
    to: "1.10",
    json: true,
    text,
  });
});

test.each(["--json", "-x", "--help", "--"])("after --, %j is the text", (text) => {
  expect(parse("send", "r1", "a", "--", text).options).toEqual({ run: "r1", agent: "a", text });
});

test.each([[["007"]], [["b", "1.0", "b c"]]])("a flag that repeats gives the list %j", (keys) => {
  const flags = keys.flatMap((key) => ["--item", key]);
  expect(parse("retry", ...flags, "r1").options).toEqual({ run: "r1", item: keys });
});

test("the words after -- are passed on as they are", () => {
  expect(parse("run", "f.ts", "--id=007", "--", "--id", "1.0")).toEqual({
    options: { file: "f.ts", id: "007" },
    passedOn: ["--id", "1.0"],
  });
});

test.each([
  [["r1"], "<agent> is missing"],
  [["r1", "a", "--to"], "--to needs a value"],
  [["r1", "a", "--to", "--json"], "--to needs a value"],
  [["r1", "a", "--to", ""], "--to is empty"],
  [["r1", "a", "--to", "1.1", "--to", "1.2"], "--to is given more than once"],
  [["r1", "a", "--json=no"], "--json takes no value"],
  [["r1", "a", "--autor=x"], "Unknown flag --autor"],
  [["r1", "a", "--constructor", "x"], "Unknown flag --constructor"],
  [["r1", "a", "-x"], "Unknown flag -x"],
])("%j is a usage error", (words, message) => {
  expect(() => parse("reply", ...words)).toThrow(message);
});
