import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { flagsOf, kebabCase } from "../packages/cli/src/command-line/command.ts";
import { COMMANDS } from "../packages/cli/src/command-line/table.ts";
import { claude } from "../packages/harness-claude/src/index.ts";
import { codex } from "../packages/harness-codex/src/index.ts";
import { cursor } from "../packages/harness-cursor/src/index.ts";
import { pi } from "../packages/harness-pi/src/index.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md") && !page.startsWith("docs/api/"));
const unindented = (code) => code.replace(/^ +/gm, "");

test.each(pages)("each TypeScript block in %s is an excerpt of a real file", (page) => {
  const blocks = [...read(page).matchAll(/(?:<!-- from (\S+) -->\n)?```ts\n(.*?)```/gs)];
  const stale = blocks.filter(
    ([, file, code]) => !file || !unindented(read(file)).includes(unindented(code)),
  );
  expect(stale.map(([block]) => block)).toEqual([]);
});

const readmes = readdirSync(join(root, "packages"))
  .map((name) => `packages/${name}/README.md`)
  .filter((page) => existsSync(join(root, page)));

test.each([...pages, ...readmes])("each link in %s leads somewhere", (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(root, target))) return true;
      if (!anchor) return false;
      const headings = read(target).match(/^#+ .*/gm) ?? [];
      return !headings.some(
        (line) =>
          line
            .toLowerCase()
            .replace(/^#+ |[^\w -]/g, "")
            .replaceAll(" ", "-") === anchor,
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(["AgentRefusalCode", "HolderRefusalCode"])("every %s is in the reference", (type) => {
  const page = "docs/reference/refusals.md";
  const [union] = read("packages/core/src/refusal.ts").match(new RegExp(`type ${type} =[^;]+`));
  const codes = [...union.matchAll(/"(.+?)"/g)].map(([, code]) => code);
  expect(codes.filter((code) => !read(page).includes(`\`${code}\``))).toEqual([]);
});

test.each(Object.entries(COMMANDS))("the reference gives awf %s with its flags", (name, spec) => {
  const section = read("docs/reference/commands.md")
    .split(/^## /m)
    .find((text) => text.startsWith(`\`awf ${name}\``));
  expect(section).toBeDefined();
  // Only the table of flags and the lines of shared flags count, not a mention in passing.
  const listings = section.match(/^\| `--[\w-]+|^(Flags of|Common flags).*/gm) ?? [];
  const listed = listings.join(" ").match(/--[\w-]+/g) ?? [];
  const flags = flagsOf(spec).map(([option]) => `--${kebabCase(option)}`);
  expect(listed.sort()).toEqual(flags.sort());
});

test("the table of harnesses says what the adapters do", () => {
  const [table] = read("docs/reference/harnesses.md").match(/^\| Harness .*?\n\n/ms);
  const [heads, , ...rows] = table
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll("`", "")),
    );
  expect(rows).toEqual(
    [claude, codex, pi, cursor].map((harness) => [
      harness.name,
      harness.efforts.join(", "),
      ...heads.slice(2).map((member) => (harness[member] ? "yes" : "no")),
    ]),
  );
});

test("each message that docs/troubleshooting.md quotes is still in the source", () => {
  const source = execFileSync("git", ["ls-files", "packages/*/src/*.ts", "scripts/setup.mjs"], {
    cwd: root,
    encoding: "utf8",
  })
    .split("\n")
    .filter((file) => file && !/\.test(-d)?\.ts$|test-support/.test(file))
    .map((file) => read(file).replace(/^\s*(\/\/|\/?\*).*/gm, ""));
  const quotes = read("docs/troubleshooting.md")
    .match(/^### ".*/gm)
    .flatMap((heading) => heading.match(/(?<=")[^"]+(?="(?: or |$))/g));
  // "…" stands for a value. The words around it must all be in one file.
  const isIn = (code, quote) => quote.split("…").every((words) => code.includes(words.trim()));
  expect(quotes.filter((quote) => !source.some((code) => isIn(code, quote)))).toEqual([]);
});

test("each path that the architecture names exists, and has the name that is said to be in it", () => {
  const named = [
    ...read("docs/architecture.md").matchAll(/(?:`(\w+)`,? in )?`([\w-]+\/[\w./-]+)`/g),
  ];
  const stale = named.filter(([, name, path]) => {
    const file = path.startsWith("scripts/") ? path : `packages/${path}`;
    if (!existsSync(join(root, file))) return true;
    return name && file.endsWith(".ts") && !new RegExp(`\\b${name}\\b`).test(read(file));
  });
  expect(named).not.toEqual([]);
  expect(stale.map(([mention]) => mention)).toEqual([]);
});
