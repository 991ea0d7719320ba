import { PROMPTED, placesIn } from "./program.ts";

const EDITABLE = [...PROMPTED, "step", "sleep", "log"];

/**
 * A copy of `program` with one edit, or nothing if it has no place for that edit. `edit.id` is the
 * first node of the original that is no longer as it was, or where it was. With
 * `edit.isSimple`, the code still reaches every recorded step in the recorded order.
 */
export function editProgram(random, original) {
  const program = structuredClone(original);
  // Steps of one name in a `Promise.all` are told apart by timing alone, which an edit would change.
  const editable = placesIn(program.body).filter(
    ({ node, trail }) =>
      EDITABLE.includes(node.kind) &&
      !node.throws &&
      !trail.some(({ owner }) => owner?.kind === "all"),
  );
  const how = random.pick(["reword", "add", "drop", "move"]);
  const next = ({ node, block }) => block[block.indexOf(node) + 1];
  const suits = {
    reword: ({ node }) => PROMPTED.includes(node.kind),
    add: () => true,
    drop: ({ block }) => block.length > 1,
    move: (place) => editable.some(({ node }) => node === next(place)),
  };
  const place = random.pick(editable.filter(suits[how]));
  if (!place) return undefined;

  const { node, block } = place;
  const index = block.indexOf(node);
  const touched = how === "move" ? [node, next(place)] : how === "add" ? [] : [node];
  program.edits = (program.edits ?? 0) + 1;
  if (how === "reword") node.wording = program.edits;
  if (how === "drop") block.splice(index, 1);
  if (how === "move") block.splice(index, 2, next(place), node);
  if (how === "add") {
    const kind = random.pick(["step", "step", "turn", "turn", "sleep", "log"]);
    touched.push({ id: `n${1000 + random.between(0, 999_999)}`, kind, minutes: 1 });
    block.splice(index, 0, ...touched);
  }
  const changesPrompts = touched.some(({ kind }) => PROMPTED.includes(kind));
  const addsPlainWork = how === "add" && ["step", "log"].includes(touched[0].kind);
  const isSimple = how === "reword" || addsPlainWork;
  return { program, edit: { how, id: node.id, original, changesPrompts, isSimple } };
}
