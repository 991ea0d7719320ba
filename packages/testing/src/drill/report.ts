import type { SourceLine } from "@awf/core";

/** One thing that a drill found, however many of its passes met it. */
export interface DrillFinding {
  /**
   * Faults:
   * - `prompt`: a prompt, a question, a post or a child's args differ in a later attempt.
   * - `path`: a later attempt makes other `wf` calls.
   * - `result`: the run ends otherwise than in the first pass.
   * - `failed`: the first pass failed, so there were no others.
   *
   * Notes:
   * - `endless-wait`: nothing ends a wait.
   * - `limit`: a usage limit ends the run.
   * - `unanswered`: a question with no answer fails the run.
   *
   * `not-covered` says that a pass came to work that has no script. In the first pass it is a fault.
   */
  readonly kind:
    | "prompt"
    | "path"
    | "result"
    | "failed"
    | "not-covered"
    | "endless-wait"
    | "limit"
    | "unanswered";
  /** What happened. Two texts that differ follow it, on lines that start with `-` and `+`. */
  readonly message: string;
  /** What to write. */
  readonly advice: string;
  /** In your code. Absent when no line of it is to blame, as with a script that throws. */
  readonly at?: SourceLine;
  /** The pass that showed it, such as `a crash after entry 12`. */
  readonly pass: string;
}

export interface DrillReport {
  /** `incomplete` means that the first pass failed or was not covered. `faults` then says why. */
  readonly outcome: "passed" | "faults" | "incomplete";
  /** Empty only if the drill passed. */
  readonly faults: readonly DrillFinding[];
  readonly notes: readonly DrillFinding[];
  /** How the first pass ended. `waiting` is a run that nothing in the scripts ends. */
  readonly firstPass: "completed" | "stopped" | "waiting" | "failed";
  /** How many passes of each kind followed the first. */
  readonly passes: Readonly<Record<"crash" | "park" | "limit" | "unanswered", number>>;
}
