import { stripVTControlCharacters } from "node:util";
import { AwfError } from "@awf/core";
import { Lexer, type Token } from "marked";

export interface TaskList {
  readonly tasks: readonly string[];
  /** How many tasks were left out as done. */
  readonly ticked: number;
  /** The numbers of the lines whose text is in no task. Headings and comments are not counted. */
  readonly prose: readonly number[];
}

/** A line's role in the list. A `more` line continues the task above it. */
type Role = "task" | "more" | "prose" | "nothing";

type Unclear = (index: number, problem: string) => AwfError;

const BULLET =
  /^\s*(?:[-*+–—](?:\s+|$)|[•◦‣⁃▪●○・·]\s*|\d{1,3}(?:[.)](?:\s+|$)|[、．）]\s*)|\(\d{1,3}\)\s+)/;
/**
 * A bullet with no space, as in `-Fix it`. It counts only beside real bullets, since a task may
 * start with `-v` or `1.x`.
 */
const TIGHT_BULLET = /^\s*(?:[-+]|\*(?!.*\*)|\d{1,3}[.)])(?=[\p{Lu}\p{Lo}[]|\p{L}{2})/u;
const BOX = /^(?:\[\s*([xX✓✔~/?-]?)\s*\](?![(\w])|\[([xX ])\](?!\()|([☐⬜])|([☑☒✅✓✔]))\uFE0F?\s*/u;
const COMMENT = /^(?:#(?!\d)|\/\/)/;
const RULE = /^\s*([-=*_])(?:\s*\1){2,}\s*$/;
const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+---(?=\n|$)/;
const ENDS_SENTENCE = /[.:!?。：！？][*_)"]*$/;

/**
 * The items of a Markdown list, or else one task a line. Where a line could be read in two ways, it
 * throws a `usage` error that names the line. `what` names the text, as in "tasks.md".
 */
export function readTaskList(text: string, what: string): TaskList {
  const lines = linesOf(text);
  const unclear: Unclear = (index, problem) =>
    new AwfError("usage", `${what}, line ${index + 1}: "${lines[index]?.trim()}" ${problem}`);
  const plain = blocksOf(lines);
  const listed = plain.some((block, at) => block === "text" && BULLET.test(lines[at] ?? ""));
  const open = plain.indexOf("unclosed");
  if (open >= 0) throw unclear(open, "is never closed, so it hides the rest. Close it.");
  const roles = (listed ? listRoles : lineRoles)(lines, plain, unclear);

  const tasks: string[] = [];
  let ticked = 0;
  for (const [start, role] of roles.entries()) {
    if (role !== "task") continue;
    const next = roles.findIndex((other, at) => at > start && other !== "more");
    const own = lines.slice(start, next < 0 ? undefined : next);
    const { task, done } = taskIn(own, listed, (at, problem) => unclear(start + at, problem));
    if (done) ticked++;
    else if (task) tasks.push(task);
  }
  const prose = roles.flatMap((role, at) => (role === "prose" ? at + 1 : []));
  return { tasks, ticked, prose };
}

/** The text's lines, without colour codes, front matter, trailing spaces or a common indent. */
function linesOf(text: string): string[] {
  const lines = stripVTControlCharacters(text)
    .replace(/\r*\n|[\r\u0085\u2028\u2029]/g, "\n")
    .replace(/^[\uFEFF\u200B]+/gm, "")
    // Text pasted from a web page has no-break spaces, which would break a command in a task.
    .replace(/[\u00A0\u202F]/g, " ")
    .replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ""))
    .split("\n")
    .map((line) => line.replace(/^\s+/, asSpaces).trimEnd());
  return dedent(lines);
}

const asSpaces = (indent: string) => indent.replaceAll("\t", "    ").replace(/\s/g, " ");
const indentOf = (line: string) => line.length - line.trimStart().length;

function dedent(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, it) => (it ? Math.min(least, indentOf(it)) : least), 1000);
  return lines.map((line) => line.slice(margin));
}

type Block = "text" | "blank" | "code" | "comment" | "table" | "unclosed";

/** Which lines are code, comments and tables, in which nothing is a bullet. */
function blocksOf(lines: readonly string[]): Block[] {
  const blocks = lines.map((line): Block => (line === "" ? "blank" : "text"));
  // People indent more freely than Markdown allows, so the lexer sees no indents and no nesting.
  const flat = lines.map((line) => {
    const words = line.trimStart();
    return /^(?:```|~~~|<!--|\|)/.test(words) ? words : words && "text";
  });
  const source = flat.map((line, at) => (lines[at]?.includes("-->") ? `${line} -->` : line));
  let at = 0;
  for (const token of new Lexer().blockTokens(source.join("\n"))) {
    const body = token.raw.replace(/\n+$/, "").split("\n");
    const block = blockOf(token, body);
    if (block) blocks.fill(block, at, at + body.length);
    at += token.raw.split("\n").length - 1;
  }
  return blocks.map((block, index) => {
    const line = lines[index] ?? "";
    if (block === "comment" && /-->\s*\S/.test(line) && !line.endsWith("-->")) return "text";
    if (block === "table" && !line.includes("|")) return "text";
    return block === "text" && RULE.test(line) ? "comment" : block;
  });
}

function blockOf({ type, raw }: Token, body: readonly string[]): Block | undefined {
  if (type === "html") return raw.includes("-->") ? "comment" : "unclosed";
  if (type === "table") return "table";
  if (type !== "code") return undefined;
  return body.length > 1 && /^(?:`{3,}|~{3,})$/.test(body.at(-1) ?? "") ? "code" : "unclosed";
}

function listRoles(lines: readonly string[], blocks: readonly Block[], unclear: Unclear): Role[] {
  /** The indent of the bullet whose task is being read. */
  let depth: number | undefined;
  let ticked = false;
  const roles = lines.map((line, at): Role => {
    const block = blocks[at];
    const inTask = depth !== undefined;
    if (block === "blank" || block === "code") return inTask ? "more" : line ? "prose" : "nothing";
    const inside = indentOf(line) - (depth ?? Number.POSITIVE_INFINITY);
    const bullet = block === "text" && hasBullet(line);
    // One stray space before a bullet does not nest it.
    if (inside > (bullet ? 1 : 0)) return "more";
    if (bullet) {
      depth = indentOf(line);
      ticked = markOf(withoutBullet(line)) === "ticked";
      return "task";
    }
    const words = line.trimStart();
    const follows = inTask && blocks[at - 1] === "text" && block === "text";
    if (follows && !ticked && /^\p{Ll}/u.test(words) && !words.endsWith(":")) return "more";
    depth = undefined;
    if (block === "comment" || COMMENT.test(words)) return "nothing";
    const isTitle = /(?::|\*\*)$/.test(words) || RULE.test(lines[at + 1] ?? "");
    if (!follows || isTitle) return "prose";
    throw unclear(
      at,
      "may be a new task or more of the one above. Give it a bullet, indent it, or put a blank line before it if it is neither.",
    );
  });

  const bare = lines.flatMap((line, at) =>
    roles[at] === "prose" && blocks[at] === "text" && !ENDS_SENTENCE.test(line) ? at : [],
  );
  if (bare.length > 1 && bare.length > roles.filter((role) => role === "task").length) {
    throw unclear(
      bare[0] ?? 0,
      "has no bullet, though other lines do. Give every task a bullet, or put # before a line that is no task.",
    );
  }
  return roles;
}

function lineRoles(lines: readonly string[], blocks: readonly Block[], unclear: Unclear): Role[] {
  let inTask = false;
  const first = blocks.indexOf("text");
  return lines.map((line, at): Role => {
    const block = blocks[at];
    if (block === "blank") return inTask ? "more" : "nothing";
    if (inTask && (block === "code" || indentOf(line) > 1)) return "more";
    if (block === "table") throw unclear(at, "is in a table. Write the tasks as a list.");
    const [above = "", below = ""] = [lines[at - 1], lines[at + 1]];
    const wraps = inTask && above.length >= 60 && !ENDS_SENTENCE.test(above);
    if (wraps && /^\p{Lu}/u.test(above) && /^\p{Ll}/u.test(line))
      throw unclear(at, "may be more of the line above. Indent it, or give every task a bullet.");

    inTask = false;
    if (block === "comment" || COMMENT.test(line.trimStart())) return "nothing";
    const underlined = RULE.test(below) && (below.includes("=") || at === first);
    const next = lines.findIndex((other, index) => index > at && other !== "");
    const hasMore = blocks[next] === "code" || indentOf(lines[next] ?? "") > 1;
    if (block === "code" || underlined || (/[:：]$/.test(line) && !hasMore)) return "prose";
    inTask = true;
    return "task";
  });
}

function hasBullet(line: string): boolean {
  return BULLET.test(line) || TIGHT_BULLET.test(line) || BOX.test(line.trimStart());
}

function withoutBullet(line: string): string {
  return line.replace(BULLET.test(line) ? BULLET : TIGHT_BULLET, "").trimStart();
}

function taskIn(
  [head = "", ...rest]: readonly string[],
  listed: boolean,
  unclear: Unclear,
): { readonly task: string; readonly done: boolean } {
  const words = listed ? withoutBullet(head) : head.trimStart();
  const title = words.replace(BOX, "");
  const mark = markOf(words);
  if (mark === "other")
    throw unclear(0, "is neither ticked nor empty. Write [x] to skip it, or [ ] to have it done.");
  const done = mark === "ticked" || /^~~[^~]+~~$/.test(title);
  const open = done ? rest.findIndex((line) => markOf(withoutBullet(line)) === "empty") : -1;
  if (open >= 0)
    throw unclear(open + 1, "is open, but the task above it is ticked. Tick both, or neither.");
  return { task: [title, ...dedent(rest)].join("\n").trim(), done };
}

function markOf(words: string): "empty" | "ticked" | "other" | undefined {
  const box = BOX.exec(words);
  if (!box) return undefined;
  const mark = box.slice(1).join("").trim();
  return /^[☐⬜]?$/.test(mark) ? "empty" : /[~/?-]/.test(mark) ? "other" : "ticked";
}
