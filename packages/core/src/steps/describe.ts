import type { Step } from "./step.ts";
import { ownerOf, parseStepId, type StepId } from "./step-id.ts";
import type { StepTree } from "./step-tree.ts";

/**
 * Names a step for a person: `step "push" in item b of stage ship`. The step need not be recorded.
 */
export function describeStep(steps: StepTree, id: string): string {
  const name = nameOf(steps.get(id) ?? parseStepId(id));
  const places = stepsAround(steps, id)
    .filter(({ kind }) => kind !== "parallel")
    .map(nameOf);
  return places.length === 0 ? name : `${name} in ${places.join(" of ")}`;
}

function nameOf(step: Step | StepId): string {
  const { kind, name, count } = step;
  const nth = count > 1 ? ` #${count}` : "";
  switch (kind) {
    case "turn":
      return `turn #${count} of ${name}`;
    case "human":
      return `question #${count}`;
    case "stage":
      return `stage ${name}`;
    case "call":
      return `call ${name}`;
    case "item":
      return `item ${("key" in step && step.key) || count}`;
    case "exec":
      return `command ${JSON.stringify(name)}${nth}`;
    case "land":
      return `landing${nth} of ${name}`;
    case "loop":
      return "the event loop";
    case "post":
    case "emit":
      return `${kind}${nth} to ${name}`;
    case "set":
    case "compact":
    case "fork":
      return `${kind}${nth} of ${name}`;
    default:
      return name === undefined ? `wf.${kind}${nth}` : `${kind} ${JSON.stringify(name)}${nth}`;
  }
}

/** The keys of the items around a step, which need not be recorded. */
export function itemKeysAround(steps: StepTree, id: string): string[] {
  return stepsAround(steps, id)
    .filter(({ kind }) => kind === "item")
    .map(nameOf);
}

/** Innermost first. A step that is not recorded is known by its id alone. */
function stepsAround(steps: StepTree, id: string): (Step | StepId)[] {
  const around: (Step | StepId)[] = [];
  const { branch } = steps.get(id) ?? parseStepId(id);
  for (let owner = ownerOf(branch); owner; owner = ownerOf(owner.branch))
    around.push(steps.get(owner.id) ?? parseStepId(owner.id));
  return around;
}
