/** What a result must meet to become the outcome of its `agent.run`. */
export interface CheckTerms {
  /** As a person reads it. Absent when `mustChange` is all that is asked. */
  readonly command?: string;
  /** It is a function of the workflow's, so the agent cannot run it. */
  readonly inCode?: true;
  readonly tries: number;
  /** With `mustChange`: git's id of the files that must have changed. A script needs none. */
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
  /** The end of it, unless the check passed. */
  readonly output?: string;
  /** The files as the check left them, if it changed any under `mustChange`. */
  readonly left?: string;
}

export interface CheckFailure {
  readonly result: Exclude<CheckResult, "passed">;
  readonly command?: string;
  readonly output?: string;
  /** Whether the model has heard a prompt that has it. */
  readonly told: boolean;
  /** How many of the operation's `sent` and `toolCalls` came before it. */
  readonly after: { readonly sent: number; readonly toolCalls: number };
}

export interface CheckState extends CheckTerms {
  /** How many tries have failed. */
  readonly failures: number;
  /** The latest, until another result is handed back. */
  readonly failure?: CheckFailure;
  /** The try that has begun, and has no result. A later attempt runs it again. */
  readonly running?: { readonly tree?: string };
  readonly passed?: { readonly tree?: string };
  /** The files before and after each stretch of the agent's work, which leaves out the tries. */
  readonly edits: readonly (readonly [from: string, to: string])[];
  /** The files from which the agent's next stretch starts. */
  readonly editsFrom?: string;
}

/** `try` counts from 1 in each operation. */
export type CheckEntry = Readonly<
  /** The code was edited while the operation was open. With no `terms`, it has no check now. */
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
