import fc from "fast-check";
import { expect, test } from "vitest";
import { readTaskList } from "./task-list.ts";

const read = (text: string) => readTaskList(text, "tasks.md");

test.each([
  "Fix a\nFix b",
  "\n\nFix a  \r\n\r\nFix b\r\n",
  "Fix a\rFix b",
  "\x1b[32m- Fix a\x1b[0m\n- Fix b",
  "  Fix a\n  Fix b",
  "# Tonight\nFix a\n#Fix c\n// Fix d\n<!--\nFix e\n-->\nFix b",
  "Tonight\n=======\nFix a\n---\nFix b",
  "Tasks:\n\nFix a\nFix b",
  "[ ] Fix a\n[x] Fix c\n☐ Fix b\n✅ Fix d",
  "- Fix a\n* Fix b",
  "+ Fix a\n + Fix b\n+",
  "1. Fix a\n2) Fix b",
  "Tonight:\n7. Fix a\n8.Fix b",
  "•\tFix a\n•Fix b",
  "–\u00a0Fix a\n-Fix b",
  "Tonight:\n\t- Fix a\n\t- Fix b",
  "- [ ] Fix a\n- [X] Fix c\n  with more\n- [] Fix b\n- ~~Fix d~~",
  "---\ntags:\n- night\n---\n- Fix a\n- Fix b",
  "# Api\n- Fix a\n## Web\n- Fix b\n\n* * *\n\nThat is all.",
  "Api:\n- Fix a\nWeb:\n- Fix b",
  "- Fix a\n<!-- - Fix c -->\n# - Fix d\n- Fix b",
  "Like so:\n```\n- Fix c\n```\n- Fix a\n- Fix b",
])("%j is two tasks", (text) => {
  expect(read(text).tasks).toEqual(["Fix a", "Fix b"]);
});

test.each([
  ["1. Fix a\n  - [x] one\n    - two\n2. Fix b", "Fix a\n- [x] one\n  - two"],
  ["- Fix a\n  and more\n\n  A paragraph.\n- Fix b", "Fix a\nand more\n\nA paragraph."],
  ["- Fix a\nand more\n- Fix b", "Fix a\nand more"],
  ["- Fix a\n  ```\n  - x\n\n  # y\n  ```\n- Fix b", "Fix a\n```\n- x\n\n# y\n```"],
  ["- Fix a\n\n```diff\n- x\n```\n- Fix b", "Fix a\n\n```diff\n- x\n```"],
  ["Fix a:\n```\n- x\n```\nFix b", "Fix a:\n```\n- x\n```"],
  ["-\u00A0Fix\u00A0a\n- Fix b", "Fix a"],
  ["Fix a\n\tand more\nFix b", "Fix a\nand more"],
  ["- [x](http://a.example) is dead\n- Fix b", "[x](http://a.example) is dead"],
  ...["-v is ignored", "--force $(id) `x`", "3.10 fails", "#12 again", "<br> & *x*", "007"].flatMap(
    (task) => [
      [`${task}\nFix b`, task],
      [`- ${task}\n- Fix b`, task],
    ],
  ),
])("the first task of %j is %j", (text, first) => {
  expect(read(text).tasks).toEqual([first, "Fix b"]);
});

test("it counts the ticked tasks, and names the lines that are in no task", () => {
  expect(read("# Night\n\nSome words.\n\n- [x] Fix a\n- Fix b\n\nThanks!")).toEqual({
    tasks: ["Fix b"],
    ticked: 1,
    prose: [3, 8],
  });
});

test.each([
  ["- Fix a\nFix b\n- Fix c", 'line 2: "Fix b" may be a new task'],
  ["Fix a\nFix b\nFix c\n- a detail", 'line 1: "Fix a" has no bullet'],
  ["- [x] Fix a\n  - [ ] Fix b", 'line 2: "- [ ] Fix b" is open'],
  ["- [x] Fix a\nfix b", 'line 2: "fix b" may be a new task'],
  ["- Fix a\n- [~] Fix b", 'line 2: "- [~] Fix b" is neither'],
  ["- Fix a\n  ```\n- Fix b", 'line 2: "```" is never closed'],
  ["Fix a\n<!-- later\nFix b", 'line 2: "<!-- later" is never closed'],
  ["| Task |\n| --- |\n| Fix a |", 'line 1: "| Task |" is in a table'],
  [`Fix ${"the long line ".repeat(5)}\nthat wraps.`, 'line 2: "that wraps." may be more'],
])("%j is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("no open task is ever lost without a word", () => {
  const starts = ["", "", "- ", "  - ", "1. ", "• ", "- [ ] ", "  ", "\t", "> ", "<!-- a --> "];
  const others = ["", "---", "===", "```", "# Title", "<!-- note -->", "| a |", "Later:"];
  const line = fc.oneof(
    fc.tuple(fc.constantFrom(...starts), fc.constantFrom("Fix", "fix")),
    fc.constantFrom(...others),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 8 }), (drawn) => {
      const lines = drawn.map((it, at) => (Array.isArray(it) ? `${it.join("")} n${at}` : it));
      let list: ReturnType<typeof read>;
      try {
        list = read(lines.join("\n"));
      } catch (error) {
        expect(String(error)).toMatch(/tasks\.md, line \d/);
        return;
      }
      const lost = lines.filter(
        (it, at) =>
          /n\d$/.test(it) && !list.prose.includes(at + 1) && !list.tasks.join().includes(`n${at}`),
      );
      expect(lost).toEqual([]);
    }),
    { seed: 16, numRuns: 2000 },
  );
});
