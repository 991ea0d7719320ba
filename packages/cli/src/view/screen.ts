import stringWidth from "string-width";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

export interface Frame {
  /** Each line is narrower than the screen, and there are fewer lines than the screen has rows. */
  readonly lines: readonly string[];
  readonly cursor: { readonly row: number; readonly column: number };
}

export const NO_FRAME: Frame = { lines: [], cursor: { row: 0, column: 0 } };

/**
 * Erases from the second column, because tmux copies the screen to its scrollback when an erase
 * starts in the top left corner.
 */
const ERASE_DOWN = "\x1b[K\x1b[C\x1b[J\r";
const ERASE_RIGHT = "\x1b[K";
/**
 * Synchronized output: the terminal shows everything between these as one update, with the cursor
 * hidden.
 */
const [BEGIN, END] = ["\x1b[?2026h\x1b[?25l", "\x1b[?25h\x1b[?2026l"];

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : "";
}

/**
 * Keeps a live frame under the lines that scroll away. Ink's own painter is not used: it leaves old
 * rows behind when the terminal narrows, and wipes the scrollback when it gets shorter.
 */
export class Screen {
  readonly #write: (text: string) => void;
  #frame: Frame = NO_FRAME;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  /** Adds `history` above the frame. With none, only the rows that changed are written. */
  paint(history: readonly string[], frame: Frame = this.#frame): void {
    const old = this.#frame;
    if (history.length === 0 && JSON.stringify(frame) === JSON.stringify(old)) return;
    this.#frame = frame;
    const { lines, cursor } = frame;
    const kept = history.length === 0 ? old.lines : [];
    const rows = lines.map((line, index) => (line === kept[index] ? "" : ERASE_RIGHT + line));
    // A line of history may wrap onto rows that would otherwise keep their old ends.
    const above = history.length > 0 ? `${ERASE_DOWN}${history.join("\r\n")}\r\n` : "";
    const column = cursor.column > 0 ? `\x1b[${cursor.column}C` : "";
    const below = lines.length < kept.length ? `\r\n${ERASE_DOWN}${up(1)}` : "";
    const body =
      lines.length === 0
        ? ERASE_DOWN
        : `${rows.join("\r\n")}${below}\r${up(lines.length - 1 - cursor.row)}${column}`;
    this.#write(`${BEGIN}\r${up(old.cursor.row)}${above}${body}${END}`);
  }

  /**
   * Erases the frame. If the terminal has narrowed to `columns`, the frame's lines have been
   * rewrapped.
   */
  erase(columns: number): void {
    const { lines, cursor } = this.#frame;
    if (lines.length === 0) return;
    const above = lines
      .slice(0, cursor.row)
      .reduce((sum, line) => sum + Math.max(1, Math.ceil(stringWidth(line) / columns)), 0);
    this.#frame = NO_FRAME;
    this.#write(`\r${up(above + Math.floor(cursor.column / columns))}${ERASE_DOWN}`);
  }
}
