export interface DiffLine {
  readonly kind: "file" | "hunk" | "added" | "removed" | "context";
  readonly text: string;
}

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const FILE =
  /^(diff --git |index \w+\.\.|--- |\+\+\+ |(new|deleted) file mode |(old|new) mode |(rename|copy) (from|to) |similarity index |Binary files )/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/**
 * Classifies each line. The counts in a hunk's header tell a removed `-- comment` from a file name.
 */
export function diffLines(diff: string): DiffLine[] {
  let [before, after] = [0, 0];
  const kindOf = (text: string): DiffLine["kind"] => {
    if (text.startsWith("@@")) {
      const hunk = HUNK.exec(text);
      [before, after] = hunk ? [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)] : [0, 0];
      return "hunk";
    }
    if (text.startsWith("diff --git ")) [before, after] = [0, 0];
    if (before <= 0 && after <= 0 && FILE.test(text)) return "file";
    if (!/^[+\\]/.test(text)) before -= 1;
    if (!/^[-\\]/.test(text)) after -= 1;
    return text.startsWith("+") ? "added" : text.startsWith("-") ? "removed" : "context";
  };
  const lines = diff.replace(/\n$/, "").split("\n");
  return lines.map((text) => ({ kind: kindOf(text), text }));
}

export function startsAsDiff(text: string): boolean {
  return /^(diff --git |--- .*\n\+\+\+ |@@ -\d)/.test(text);
}

/**
 * Puts a code fence around each bare diff. Markdown would show its `+` and `-` as the same bullet.
 */
export function fenceBareDiffs(markdown: string): string {
  const lines = markdown.split("\n");
  const result: string[] = [];
  let open: string | undefined;
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    const fence = FENCE.exec(line)?.[1];
    if (!open && startsAsDiff(`${line}\n${lines[at + 1]}`)) {
      const start = at;
      while (continuesDiff(lines, at + 1)) at += 1;
      // The diff may contain a fence, but is unlikely to contain one this long.
      const long = "~".repeat(24);
      result.push(`${long}diff`, lines.slice(start, at + 1).join("\n"), long);
      continue;
    }
    if (!open) open = fence;
    else if (fence?.startsWith(open) && line.trim() === fence) open = undefined;
    result.push(line);
  }
  return result.join("\n");
}

/** An empty line belongs to the diff if the diff goes on after it. */
function continuesDiff(lines: readonly string[], at: number): boolean {
  const line = lines[at] || lines[at + 1] || "";
  return /^([-+ \\]|@@)/.test(line) || FILE.test(line);
}
