import type { EntryOf } from "../entries.ts";
import type { OperationState, RunState } from "../state.ts";
import type { CheckState, CheckTerms } from "../workspace/checks.ts";
import { withOperation } from "./updates.ts";

export function newCheck(terms: CheckTerms): CheckState {
  return { ...terms, failures: 0, edits: [], editsFrom: terms.mustChange?.from };
}

/**
 * Keeps the count of failed tries. An earlier pass still counts only if the command is the same.
 */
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
    // If the last try was cut off, that try made the changes since, so they are not the agent's
    // edits.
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
  // The turn that fixes the failure starts with no result, and may be nudged once, like the first
  // turn.
  const withdrawn = { result: undefined, earlierResult: undefined, nudged: false, cut: false };
  return withOperation(failed, agent, () => withdrawn);
}

export function resultAccepted(state: RunState, entry: EntryOf<"result-accepted">): RunState {
  const accepted = withOperation(state, entry.agent, () => ({ result: { value: entry.value } }));
  return withCheck(accepted, entry.agent, () => ({ failure: undefined }));
}

/**
 * Marks the check's failure as told. Every prompt after a failed check includes the failure, so
 * call this when the model has received a prompt.
 */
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
