import { resolve } from "node:path";
import { AwfError } from "@awf/core";
import { emitToRun, emitToTarget, type Target } from "@awf/runner/internal";
import { loadingHere } from "../loading/loading-here.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { readEventData } from "../running/event-data.ts";
import { readWholeArgs } from "../running/workflow-args.ts";
import { heldLines } from "../terminal/held-lines.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";

interface EmitOptions extends PlaceOptions {
  readonly run?: string;
  readonly event: string;
  readonly data?: string;
  readonly eventId?: string;
  readonly target?: string;
  readonly id?: string;
  readonly args?: string;
  readonly rehearse?: string;
  readonly remote?: boolean;
  readonly json?: boolean;
}

export async function emit(options: EmitOptions): Promise<number> {
  const { run, target, id, event: name, eventId, cwd, runRoot, json } = options;
  const stray = (["id", "args", "rehearse", "remote"] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (target === undefined && stray) throw new AwfError("usage", `--${stray} goes with --target.`);
  if (target !== undefined && id === undefined)
    throw new AwfError("usage", "--target needs --id, the id of the run to send to or create.");

  const event = { event: name, data: await readEventData(options.data), eventId, cwd, runRoot };
  divertStdout();
  const { ref, ...result } =
    target !== undefined && id !== undefined
      ? await emitToTarget(targetOf(target, id, options), event, loadingHere())
      : await emitToRun(run ?? "", event);

  if (json) stdout.json([{ v: 1, ...result }]);
  else if (result.outcome === "refused") stderr.lines([`awf: refused: ${result.why}`]);
  else if (result.outcome === "duplicate") stdout.lines([`✓ ${ref} already has that event`]);
  else stdout.lines([`✓ ${ref}: accepted ${name}`]);
  if (!json && !result.ok && !result.held && result.outcome === "accepted")
    stderr.lines(headline(`! The event is kept, so do not send it again. ${result.why}`));
  if (!json && result.held)
    stderr.lines(["! The event is kept, so do not send it again.", ...heldLines(ref, result.held)]);
  return result.outcome === "refused" ? 1 : 0;
}

function targetOf(file: string, id: string, { args, rehearse, remote }: EmitOptions): Target {
  return { file, id, args: readWholeArgs(args), rehearse: rehearse && resolve(rehearse), remote };
}
