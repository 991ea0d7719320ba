import type { ProgressView } from "@awf/runner/internal";
import { canShowLiveView } from "../terminal/foreground.ts";
import { plainView } from "./progress-view.ts";

export interface ViewChoice {
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
  readonly afk: boolean;
  /** Plain lines even in a terminal. */
  readonly plain: boolean;
}

/**
 * The live view in an interactive terminal, and otherwise plain lines. Only the live view loads
 * ink.
 */
export async function chooseView({ place, afk, plain }: ViewChoice): Promise<ProgressView> {
  if (plain || !canShowLiveView()) return plainView(place);
  return (await import("../view/detachable-view.ts")).detachableView(place, afk);
}
