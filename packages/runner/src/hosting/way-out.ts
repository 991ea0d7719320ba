import { relative } from "node:path";
import type { BareLaunch } from "@awf/client/internal";
import { parseRunRef } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import type { AttemptOptions } from "@awf/engine";

/**
 * Makes the `next` of a hold. That is stored, and pasted in any folder, so its paths are whole. A
 * remote run's is pasted in any checkout of the project, where a worker's paths mean nothing.
 */
export function waysOut(
  ref: string,
  { file, cwd, remote }: BareLaunch,
  runRoot: string,
): NonNullable<AttemptOptions["commandFor"]> {
  const awf = (...words: string[]) =>
    shellWords(["awf", ...words, ...(remote ? [] : ["--run-root", runRoot])]);
  return (way) => {
    if (way.how === "upgrade") return awf("upgrade", ref);
    if (way.how === "tick") return remote ? awf("upgrade", ref) : awf("tick");
    return awf(
      ...["run", remote ? `./${relative(cwd, file)}` : file],
      ...["--id", parseRunRef(ref).id, "--continue"],
      ...(way.redo ? ["--redo"] : []),
      ...(way.fromStage === undefined ? [] : ["--from-stage", way.fromStage]),
      ...(remote ? ["--remote"] : []),
    );
  };
}
