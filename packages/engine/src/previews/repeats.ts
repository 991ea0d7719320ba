import {
  type AskedTurn,
  hasResult,
  isFinishedWork,
  itemKeysAround,
  parseStepId,
  type StepIndex,
} from "@awf/core/internal";

interface Steps {
  readonly index: StepIndex;
  readonly ids: readonly string[];
}

/**
 * A dropped step whose work an added one may do again, because it has only moved: the two have one
 * name or one prompt, in items with the same keys. A preview cannot see inside an added stage, so
 * that may hold any of them.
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
  const addedStage = added.ids.find((id) => parseStepId(id).kind === "stage");
  for (const step of dropped.ids.flatMap((id) => dropped.index.get(id) ?? [])) {
    if (!isFinishedWork(step) && !(step.kind === "stage" && hasResult(step))) continue;
    const again = addedWork.get(workOf(dropped, step.id, step.fingerprint)) ?? addedStage;
    if (again !== undefined) return { dropped: step.id, added: again };
  }
  return undefined;
}
