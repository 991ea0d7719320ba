/** @typedef {{ bold?: boolean, dim?: boolean, colour?: string }} Style */

const CELL = { width: 8.43, height: 20 };
const MARGIN = { side: 22, top: 50, bottom: 18 };
const INK = "#d5dae3";
/** @type {Record<number, string>} */
const COLOURS = { 31: "#f0787e", 32: "#8fd19e", 33: "#ecc66f", 34: "#78aef5", 36: "#6fd0dc" };
const FONTS = "Menlo, 'DejaVu Sans Mono', Consolas, monospace";

/**
 * Draws the rows of `tmux capture-pane -e`, whose characters are each one cell wide, as a window.
 * @param {{ rows: string[], columns: number, cursor: { column: number, row: number }, title: string }} screen
 */
export function toSvg({ rows, columns, cursor, title }) {
  const width = Math.round(columns * CELL.width + 2 * MARGIN.side);
  const height = rows.length * CELL.height + MARGIN.top + MARGIN.bottom;
  /** @param {number} column */
  const x = (column) => (MARGIN.side + column * CELL.width).toFixed(1);
  /** @param {number} row */
  const y = (row) => MARGIN.top + row * CELL.height;
  const shapes = [];
  /** @type {Style} */
  let style = {};
  for (const [index, row] of rows.entries()) {
    let column = 0;
    // biome-ignore lint/suspicious/noControlCharactersInRegex: styles come as escape sequences.
    for (const [text, codes] of row.matchAll(/\x1b\[([\d;]*)m|─+| +|[!-~]+(?: [!-~]+)*|./gu)) {
      if (codes !== undefined) {
        style = codes.split(";").map(Number).reduce(restyle, style);
        continue;
      }
      const fill = style.dim ? "#7d8696" : (style.colour ?? INK);
      const length = (text.length * CELL.width).toFixed(1);
      if (text.startsWith("─")) {
        shapes.push(`<path d="M${x(column)} ${y(index) + 10}h${length}" stroke="#465062"/>`);
      } else if (text.trim() !== "") {
        // Each piece is placed and sized, so that the columns hold in any font.
        const size = text.length > 1 ? ` textLength="${length}"` : "";
        const weight = style.bold ? ' font-weight="bold"' : "";
        const place = `x="${x(column)}" y="${y(index) + 15}"${size}`;
        shapes.push(`<text ${place} fill="${fill}"${weight}>${escaped(text)}</text>`);
      }
      column += text.length;
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS}" font-size="14">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${width}" height="${height}" rx="10" fill="#151922"/>`,
    ...[0, 1, 2].map((n) => `<circle cx="${26 + 20 * n}" cy="22" r="6" fill="#39414f"/>`),
    `<text x="${width / 2}" y="27" text-anchor="middle" font-size="13" fill="#7d8696">${escaped(title)}</text>`,
    ...shapes,
    `<rect x="${x(cursor.column)}" y="${y(cursor.row) + 2}" width="8" height="17" fill="${INK}"/>`,
    "</svg>\n",
  ].join("\n");
}

/**
 * @param {Style} style
 * @param {number} code
 * @returns {Style}
 */
function restyle(style, code) {
  if (code === 0) return {};
  if (code === 1) return { ...style, bold: true };
  if (code === 2) return { ...style, dim: true };
  if (code === 22) return { colour: style.colour };
  return code >= 30 && code <= 39 ? { ...style, colour: COLOURS[code] } : style;
}

/** @param {string} text */
function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
