/** What a result must meet to become the outcome of its `agent.run`. */
export interface CheckTerms {
  /** The check's command, for display. Absent when `mustChange` is the only condition. */
  readonly command?: string;
  /** The check is a function in the workflow, so the agent cannot run it. */
  readonly inCode?: true;
  readonly tries: number;
  /**
   * `from` is the git tree id of the files that the agent must change. A scripted agent needs none.
   */
  readonly mustChange?: { readonly from?: string };
}

/** The check that an answered outcome has passed. */
export type PassedCheck = {
  /** A list of words is joined as for the shell, and a function is given by its name, as `lint()`. */
  readonly command: string;
  /** git's id of the files as the check found them. Absent outside a repository. */
  readonly tree?: string;
};

/**
 * - `unchanged`: `mustChange` was not met, so the command was not run.
 * - `broken`: the check itself is at fault, so no turn of the agent's could mend it.
 */
export type CheckResult = "passed" | "failed" | "unchanged" | "broken";

export interface CheckEnd {
  readonly result: CheckResult;
  /** The end of the check's output. Absent if the check passed. */
  readonly output?: string;
  /**
   * The git tree id of the files after the check, if `mustChange` is set and the check changed any.
   */
  readonly left?: string;
}

export interface CheckFailure {
  readonly result: Exclude<CheckResult, "passed">;
  readonly command?: string;
  readonly output?: string;
  /** Whether the model has received a prompt that includes this failure. */
  readonly told: boolean;
  /** How many of the operation's `sent` and `toolCalls` came before this failure. */
  readonly after: { readonly sent: number; readonly toolCalls: number };
}

export interface CheckState extends CheckTerms {
  /** How many tries have failed. */
  readonly failures: number;
  /** The latest failure, until the agent hands back another result. */
  readonly failure?: CheckFailure;
  /** The try that has begun, and has no result. A later attempt runs it again. */
  readonly running?: { readonly tree?: string };
  readonly passed?: { readonly tree?: string };
  /**
   * The git tree ids before and after each stretch of the agent's work. What the check changed is
   * left out.
   */
  readonly edits: readonly (readonly [from: string, to: string])[];
  /** The git tree id from which the agent's next stretch of work starts. */
  readonly editsFrom?: string;
}

/** `try` counts from 1 in each operation. */
export type CheckEntry = Readonly<
  /**
   * The workflow was edited while the operation was open. Without `terms`, the operation now has no
   * check.
   */
  | { type: "check-changed"; agent: string; terms?: CheckTerms }
  | ({ type: "check-started"; agent: string; try: number; tree?: string } & Pick<
      CheckTerms,
      "command" | "inCode"
    >)
  | ({
      type: "check-ended";
      agent: string;
      try: number;
      tries: number;
      command?: string;
      tree?: string;
    } & CheckEnd)
>;
