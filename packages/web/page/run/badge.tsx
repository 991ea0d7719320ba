import { escapeControls } from "../format.ts";
import type { StatusBadge } from "./wording.ts";

export function Badge({ of: { look, text } }: { of: StatusBadge }) {
  return <span class={`status ${look}`}>{escapeControls(text)}</span>;
}
