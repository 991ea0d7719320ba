import { inForeground } from "../terminal/foreground.ts";
import { type ProgressView, plainView } from "./progress-view.ts";

export interface ViewChoice {
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
  readonly afk: boolean;
  /** Plain lines even in a terminal. */
  readonly plain: boolean;
}

/** The live view where someone can see it and type. Nowhere else is ink loaded. */
export async function chooseView({ place, afk, plain }: ViewChoice): Promise<ProgressView> {
  const terminal = [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY);
  if (plain || !terminal || process.env.TERM === "dumb" || !inForeground()) return plainView(place);
  const { LiveView } = await import("../view/live-view.ts");
  return new LiveView(place, afk);
}
