import {
  type AskedTurn,
  hasResult,
  isFinishedWork,
  isSection,
  itemKeysAround,
  parseStepId,
  type StepIndex,
} from "@awf/core/internal";

interface Steps {
  readonly index: StepIndex;
  readonly ids: readonly string[];
}

/**
 * Finds a dropped step that may only have moved, so that an added step would repeat its work. Two
 * steps match if they have the same name or prompt, in items with the same keys. A preview cannot
 * see inside an added stage or call, so either of those matches any dropped step.
 */
export function findRepeat(
  dropped: Steps,
  added: Steps,
  asked: readonly AskedTurn[],
): { dropped: string; added: string } | undefined {
  const prompts = new Map(asked.map(({ id, fingerprint }) => [id, fingerprint]));
  const workOf = ({ index }: Steps, id: string, prompt: string | undefined): string => {
    const { kind, name } = parseStepId(id);
    return JSON.stringify([kind, kind === "turn" ? prompt : name, itemKeysAround(index, id)]);
  };
  const addedWork = new Map(added.ids.map((id) => [workOf(added, id, prompts.get(id)), id]));
  const addedSection = added.ids.find((id) => isSection(parseStepId(id).kind));
  for (const step of dropped.ids.flatMap((id) => dropped.index.get(id) ?? [])) {
    if (!isFinishedWork(step) && !(isSection(step.kind) && hasResult(step))) continue;
    const again = addedWork.get(workOf(dropped, step.id, step.fingerprint)) ?? addedSection;
    if (again !== undefined) return { dropped: step.id, added: again };
  }
  return undefined;
}
