import { inert } from "../format.ts";
import type { Verdict } from "./wording.ts";

export function Badge({ of: { look, text } }: { of: Verdict }) {
  return <span class={`status ${look}`}>{inert(text)}</span>;
}
