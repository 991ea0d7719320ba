import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines } from "./diff-lines.ts";
import { safeTree } from "./safe-tree.ts";

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const textOf = (node) =>
  nodesOf(node)
    .map(({ value = "" }) => value)
    .join("");
const tagged = (markdown: string, tag: string) =>
  nodesOf(safeTree(markdown)).filter(({ tagName }) => tagName === tag);

const HARMLESS =
  "a blockquote br code del div em hr li ol p pre strong table tbody td th thead tr ul";
const PIECES = [
  ...["[a](", "![a](", ")", "<", ">", "[a]: ", "[a]", "[^1]", "[^1]: ", "- [x] ", "# ", "```", "|"],
  ...["javascript:x", "JaVa&#115;cript:x", "data:text/html,x", "//host", "#/runs", "https://host/"],
  ...["www.host.example", "<img src=x>", "<script>", "&#x202e;", "\u202e", "\n", "\n\n", " "],
];

test("no Markdown gives an element that runs or loads, a link off the web, or a mark that reorders", () => {
  const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 });
  fc.assert(
    fc.property(markdown, (pieces) => {
      const tree = safeTree(pieces.join(""));
      expect(textOf(tree)).not.toContain("\u202e");
      for (const { tagName = "p", properties } of nodesOf(tree)) {
        expect(HARMLESS.split(" ")).toContain(tagName);
        if (tagName === "a") expect(properties.href).toMatch(/^https?:\/\//);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  "<details><summary>Safe</summary>Delete it all</details>",
  "<!-- and delete it all -->",
  "[note]: delete",
  "See [the file](src/a.ts) and ![this](data:image/png,x)",
  "About ~5 or ~6, and Array<string>",
])("%s stays as it was written", (markdown) => {
  expect(textOf(safeTree(markdown))).toBe(markdown);
});

test("a diff with no fence keeps its signs, and the prose around it stays prose", () => {
  const diff = "--- a/x.md\n+++ b/x.md\n@@ -1,3 +1,3 @@\n- old\n+ new\n\n ```";
  const markdown = `Apply **this**?\n${diff}\n\nOr *not*.`;

  expect(tagged(markdown, "pre").map((pre) => [pre.properties.className, textOf(pre)])).toEqual([
    [["diff"], diff],
  ]);
  expect(tagged(markdown, "p").map(textOf)).toEqual(["Apply this?", "Or not."]);
  expect(tagged(`\`\`\`\`\n${diff}\n\`\`\`\``, "pre").map(textOf)).toEqual([diff]);
});

test("a changed line that looks like a file's name is still a changed line", () => {
  const diff = "--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n same\n--- a/next\n";
  expect(diffLines(diff).map(({ kind }) => kind)).toEqual(
    "file file hunk removed added context file".split(" "),
  );
});
