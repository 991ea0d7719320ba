import type { SourceLine } from "@awf/core";

/** One thing that a drill found. It is listed once, however many passes met it. */
export interface DrillFinding {
  /**
   * What was found. These are faults:
   *
   * - `prompt`: a prompt, a question, a post or a child's args differ in a later attempt.
   * - `path`: a later attempt makes other `wf` calls.
   * - `result`: the run ends differently than in the first pass.
   * - `failed`: the first pass failed, so there were no others.
   *
   * These are notes:
   *
   * - `endless-wait`: nothing ends a wait.
   * - `limit`: a usage limit ends the run.
   * - `unanswered`: a question with no answer fails the run.
   *
   * `not-covered` means that a pass came to work that has no script. In the first pass, that is a
   * fault.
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
  /** What happened. If two texts differ, they follow on lines that start with `-` and `+`. */
  readonly message: string;
  /** What to change in the workflow or its scripts. */
  readonly advice: string;
  /** The line of your code that is to blame. Absent if there is none, as when a script throws. */
  readonly at?: SourceLine;
  /** The pass that showed the problem, such as `a crash after entry 12`. */
  readonly pass: string;
}

/** The result of `drillWorkflow`. */
export interface DrillReport {
  /**
   * The verdict. `incomplete` means that the first pass failed or lacked a script: see `faults`.
   */
  readonly outcome: "passed" | "faults" | "incomplete";
  /** The problems to fix. Empty only if the drill passed. */
  readonly faults: readonly DrillFinding[];
  /** Things worth knowing that do not fail the drill, such as a wait that nothing ends. */
  readonly notes: readonly DrillFinding[];
  /** How the first pass ended. `waiting` means that nothing in the scripts ends the run. */
  readonly firstPass: "completed" | "stopped" | "waiting" | "failed";
  /** How many passes of each kind followed the first. */
  readonly passes: Readonly<Record<"crash" | "park" | "limit" | "unanswered", number>>;
}
