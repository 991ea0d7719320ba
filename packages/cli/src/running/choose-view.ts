import { type ProgressView, plainView } from "./progress-view.ts";

export interface ViewChoice {
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
  readonly afk: boolean;
  /** Plain lines even in a terminal. */
  readonly plain: boolean;
}

export async function chooseView({ place, afk, plain }: ViewChoice): Promise<ProgressView> {
  const terminal = [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY);
  return plainView(place, terminal && !plain && !afk);
}
