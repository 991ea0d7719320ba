import { type ModelRequest, type Script, say, shell } from "@awf/scripted-model";

/** A shell command, or a function that decides on one. */
export type Move = string | ((request: ModelRequest) => string | Promise<string>);

/**
 * A model that makes each list of moves in one turn, then ends that turn. It counts the turns in
 * the conversation, so every session starts at the first list.
 */
export function inTurns(...turns: readonly (readonly Move[])[]): Script {
  return async (request) => {
    const turn = request.conversation.filter(({ kind }) => kind === "prompt").length;
    const moves = turns[turn - 1];
    if (!moves) throw new Error(`The script has no turn ${turn}, for: ${request.prompt}`);
    const move = moves[request.step];
    if (move === undefined) return say(`End of turn ${turn}.`);
    return shell(typeof move === "string" ? move : await move(request));
  };
}

/** A move that keeps its agent busy, from when `reached` resolves until `resume` is called. */
export function pauseBefore(command: string) {
  let arrive = () => {};
  let resume = () => {};
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const resumed = new Promise<void>((resolve) => {
    resume = resolve;
  });
  const move: Move = () => {
    arrive();
    return resumed.then(() => command);
  };
  return { move, reached, resume };
}

/** What peers said in a turn's prompt, without the quoting. */
export function heard(prompt: string): string {
  const lines = prompt.split("\n").filter((line) => line.startsWith(">"));
  return lines.map((line) => line.replace(/^> ?/, "")).join("\n");
}
