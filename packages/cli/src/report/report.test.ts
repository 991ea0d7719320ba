import { execFileSync } from "node:child_process";
import { diffStep, retryStep } from "@awf/client/internal/next-steps";
import { NO_USAGE } from "@awf/core";
import { escapeControls } from "@awf/core/internal";
import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { parseCall } from "../command-line/parse.ts";
import { COMMANDS } from "../command-line/table.ts";
import { markdownReport } from "./markdown.ts";
import { outlineOf } from "./outline.ts";
import { terminalReport } from "./terminal.ts";

const PIECES = [
  ...["`", "```", "~~~", "\n", "\n\n", "\r", "\t", " ", "    ", "*a*", "# a", "- a", "| a |", "\\"],
  ...["<b>", "[a](http://a.test)", "www.a.test", "&amp;", "'", '"', "$HOME", "$(false)", "!", ";"],
  ...["-", "--", "--help", "--json", "=", "é🎉", "\x1b[2J", "\u202e", "\u00a0", "\n  retry: false"],
];

const TEXTS = fc.sample(
  fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 5 }),
  { seed: 1, numRuns: 200 },
);

function outlineWith(text) {
  const row = { ref: "w/1", at: 0, next: [retryStep("w/1", [], text)] };
  return outlineOf({
    ...{ at: 0, costs: [], usage: NO_USAGE },
    needsYou: [{ ...row, kind: "request", id: "1", participant: "p", text: `<${text}>` }],
    failed: [{ ...row, status: "failed", item: text, reason: `<${text}>` }],
    ready: [{ ...row, item: text, branch: text, check: text }],
    underWay: [{ ...row, status: "parked", reason: text }],
  });
}

const childrenOf = (token) => token.items ?? token.tokens;
const tagsOf = (token) => [token.type, ...(childrenOf(token) ?? []).flatMap(tagsOf)];
const textOf = (token) => childrenOf(token)?.map(textOf).join("") ?? token.text ?? "";

test("in Markdown, any text shows as itself and adds no element", () => {
  const rendered = (text) => ({ tokens: Lexer.lex(markdownReport(outlineWith(text)).join("\n")) });
  const plain = tagsOf(rendered("a"));
  for (const text of TEXTS) {
    const tree = rendered(text);
    expect(tagsOf(tree), JSON.stringify(text)).toEqual(plain);
    // Inside a list, marked turns each tab into spaces.
    const spaced = (it) => (text.includes("\t") ? it.replace(/[ \t]+/g, " ") : it);
    const shown = spaced(textOf(tree));
    expect(shown).toContain(spaced(escapeControls(`<${text}>`)));
    expect(shown).toContain(spaced(`w/1: ${escapeControls(text.replace(/\r?\n/g, "↵"))} failed`));
  }
});

test("in the terminal, no text passes for a row or a command", () => {
  const own = (text) =>
    escapeControls(terminalReport(outlineWith(text)).join("\n"))
      .split("\n")
      .filter((line) => /^ {0,15}\S/.test(line))
      .map((line) => line.slice(0, 5));
  for (const text of TEXTS) expect(own(text), JSON.stringify(text)).toEqual(own("a"));
});

test("any item's key gets from the screen, through bash, to the command that names it", () => {
  const runRoot = "/it's a\n$folder";
  const place = ["--run-root", runRoot];
  const steps = TEXTS.flatMap((key) => [retryStep("w/1", place, key), diffStep("w/1", place, key)]);
  const script = [
    "awf() { printf '%s\\0' \"$@\"; printf '\\1'; }",
    ...steps.map(({ command }) => escapeControls(command)),
  ];
  const calls = execFileSync("bash", { input: script.join("\n"), encoding: "utf8" }).split(
    "\0\x01",
  );
  const parsed = calls.slice(0, -1).map((call) => {
    const [name, ...words] = call.split("\0");
    return parseCall(name, COMMANDS[name], words).options;
  });
  expect(parsed).toEqual(
    TEXTS.flatMap((key) => [
      { run: "w/1", runRoot, item: [key] },
      { run: "w/1", runRoot, name: key },
    ]),
  );
});

test.each(["", "a\0b", "\ud83d"])(
  "the key %j cannot be typed, so the whole run is retried",
  (key) => {
    expect(retryStep("w/1", [], key).command).toBe("awf retry w/1");
  },
);
