import { relative, resolve } from "node:path";
import { AwfError, type Launch } from "@awf/core";
import { isWithin } from "@awf/files/internal";

type Paths = Pick<Launch, "cwd" | "file" | "rehearse" | "caller">;

/** The launch with its paths in another checkout of the same project. */
export function inCheckout<Given extends Paths>(launch: Given, cwd: string): Given {
  const moved = (path: string) => resolve(cwd, relative(launch.cwd, path));
  const { file, rehearse } = launch;
  return { ...launch, cwd, file: moved(file), rehearse: rehearse && moved(rehearse) };
}

/**
 * The launch for a remote run. Throws if it needs anything that a worker lacks: this session, or a
 * file outside the project. A worker uses its own Node and environment.
 */
export function forWorkers<Given extends Paths>(launch: Given): Given & Pick<Launch, "remote"> {
  const { cwd, file, rehearse = file } = launch;
  if (launch.caller)
    throw new AwfError("usage", "A run with --here needs this session, which no worker has.");
  const stray = [file, rehearse].find((path) => !isWithin(resolve(path), resolve(cwd)));
  if (stray === undefined) return { ...launch, waking: undefined, park: true, remote: {} };
  throw new AwfError(
    "usage",
    `${stray} is outside the project, ${cwd}, so the workers do not have it. Move it in.`,
  );
}
