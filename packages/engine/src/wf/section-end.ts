import { messageOf } from "@awf/core";
import type { SectionEnd } from "@awf/core/internal";
import { describeError } from "../replay/thrown.ts";
import type { Scope } from "../scopes/scope.ts";

/** What the record keeps of a stage or a call in `outer` that threw `error`. */
export function failedEnd(outer: Scope, error: unknown): SectionEnd {
  return {
    result: { ok: false, reason: messageOf(error) },
    error: describeError(error),
    withScope: (outer.end !== undefined && error === outer.end) || undefined,
  };
}
