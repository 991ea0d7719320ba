import type { EntryOf } from "../entries.ts";
import type { OperationState, RunState } from "../state.ts";
import type { CheckState, CheckTerms } from "../workspace/checks.ts";
import { withOperation } from "./updates.ts";

export function newCheck(terms: CheckTerms): CheckState {
  return { ...terms, failures: 0, edits: [], editsFrom: terms.mustChange?.from };
}

/** The count of tries is kept. A pass says nothing of another command. */
export function checkChanged(
  state: RunState,
  { agent, terms }: EntryOf<"check-changed">,
): RunState {
  return withOperation(state, agent, ({ check }) => {
    if (!check || !terms) return { check: terms && newCheck(terms) };
    const { command, inCode, tries, mustChange } = terms;
    const passed = command === check.command ? check.passed : undefined;
    const editsFrom = check.editsFrom ?? mustChange?.from;
    return { check: { ...check, command, inCode, tries, mustChange, passed, editsFrom } };
  });
}

export function checkStarted(state: RunState, { agent, tree }: EntryOf<"check-started">): RunState {
  return withCheck(state, agent, ({ edits, editsFrom, running }) => ({
    running: tree === undefined ? {} : { tree },
    // What has changed since a try that was cut off is that try's doing.
    edits: editsFrom && tree && !running ? [...edits, [editsFrom, tree]] : edits,
  }));
}

export function checkEnded(state: RunState, entry: EntryOf<"check-ended">): RunState {
  const { agent, result, command, output, tree, left } = entry;
  if (result === "passed")
    return withCheck(state, agent, ({ running }) => ({ running: undefined, passed: running }));
  const failed = withCheck(state, agent, ({ failures, editsFrom }, { sent, toolCalls }) => ({
    running: undefined,
    failures: failures + 1,
    failure: {
      result,
      command,
      output,
      told: false,
      after: { sent: sent.length, toolCalls: toolCalls.length },
    },
    editsFrom: editsFrom && (left ?? tree),
  }));
  // The turn that mends it starts afresh, and may be nudged once as the first could.
  const withdrawn = { result: undefined, earlierResult: undefined, nudged: false, cut: false };
  return withOperation(failed, agent, () => withdrawn);
}

export function resultAccepted(state: RunState, entry: EntryOf<"result-accepted">): RunState {
  const accepted = withOperation(state, entry.agent, () => ({ result: { value: entry.value } }));
  return withCheck(accepted, entry.agent, () => ({ failure: undefined }));
}

/** The model has heard a turn's prompt, and each prompt after a failed check has the failure. */
export function failureTold({ check }: OperationState): Pick<OperationState, "check"> {
  return check?.failure ? { check: { ...check, failure: { ...check.failure, told: true } } } : {};
}

function withCheck(
  state: RunState,
  agent: string,
  change: (check: CheckState, operation: OperationState) => Partial<CheckState>,
): RunState {
  return withOperation(state, agent, (operation) => {
    const { check } = operation;
    return check ? { check: { ...check, ...change(check, operation) } } : {};
  });
}
