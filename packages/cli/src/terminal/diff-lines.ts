import { StringDecoder } from "node:string_decoder";
import type { ChangedFile, Diff, DiffSize } from "@awf/client/internal/diffs";
import { counted } from "@awf/client/internal/figures";
import { escapeControls } from "@awf/core/internal";
import { columns } from "./columns.ts";

const COLOURS: readonly (readonly [RegExp, number])[] = [
  [/^diff --git /, 1],
  [/^@@/, 36],
  [/^\+/, 32],
  [/^-/, 31],
];

/** The heading between two worktrees' patches. `git apply` ignores a line that starts with `#`. */
export function diffHeading({ worktree, branch }: Diff): string {
  return `# ${worktree} (${branch})`;
}

export function statLines(files: readonly ChangedFile[], size: DiffSize): string[] {
  const rows = files.map(({ path, renamedFrom, insertions, deletions, binary }) => [
    binary ? "binary" : `+${insertions} -${deletions}`,
    renamedFrom === undefined ? shown(path) : `${shown(renamedFrom)} → ${shown(path)}`,
  ]);
  return [...columns(rows, " "), sizeText(size)];
}

function sizeText({ files, insertions, deletions }: DiffSize): string {
  return `${counted(files, "file")} changed, +${insertions} -${deletions}`;
}

/** A patch for a terminal, in chunks of whole lines. Control characters, even `\r`, are escaped. */
export async function* patchLines(
  patch: AsyncIterable<Uint8Array>,
  coloured: boolean,
): AsyncIterable<string> {
  const decoder = new StringDecoder();
  const show = (line: string): string => {
    const colour = coloured ? COLOURS.find(([start]) => start.test(line))?.[1] : undefined;
    return colour === undefined
      ? `${escapeControls(line)}\n`
      : `\x1b[${colour}m${escapeControls(line)}\x1b[0m\n`;
  };
  let unended = "";
  for await (const bytes of patch) {
    const [first = "", ...rest] = decoder.write(bytes).split("\n");
    const lines = [unended + first, ...rest];
    unended = lines.pop() ?? "";
    yield lines.map(show).join("");
  }
}

/** Quotes a path that has a line break or a tab, so that it cannot pass for two paths. */
function shown(path: string): string {
  return /[\n\t]/.test(path) ? JSON.stringify(path) : path;
}
