// The calls that let a failed or held run go on. Each returns once the attempt has started.
import { isAwfError, retryRun, upgradeRun } from "@awf/runner/internal/resuming";
import type { Call } from "./call.ts";
import { bodyOf, boolean, optional, text, texts } from "./fields.ts";
import { HttpRefusal, sendJson, statusOf, usage } from "./responses.ts";

const UNCONFIRMED =
  "This retry would repeat finished steps outside the failed items. Nothing has changed. To repeat them, add `yes: true`.";

export async function retry(call: Call): Promise<Response> {
  const { run, item, ...order } = await bodyOf(call, {
    run: text,
    item: optional(texts),
    message: optional(text),
    clean: optional(boolean),
    yes: optional(boolean),
  });
  if (order.message?.trim() === "")
    throw usage("`message` is blank. Give it a text, or leave it out.");
  const retried = await retryRun(call.env.record, run, { ...order, items: item }).catch(
    rethrowAsHttpRefusal,
  );
  if (retried.outcome !== "unconfirmed") return sendJson(retried);
  return sendJson({ code: "unconfirmed", error: UNCONFIRMED, steps: retried.steps }, 409);
}

export async function upgrade(call: Call): Promise<Response> {
  const { run, dryRun = false } = await bodyOf(call, { run: text, dryRun: optional(boolean) });
  return sendJson(await upgradeRun(call.env.record, run, dryRun).catch(rethrowAsHttpRefusal));
}

/** These commands have refusals that the client does not know, such as `changed`. */
function rethrowAsHttpRefusal(error: unknown): never {
  if (!isAwfError(error) || "choices" in error) throw error;
  throw new HttpRefusal(statusOf(error.code), error.code, error.message);
}
