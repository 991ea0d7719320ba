import { type OperationState, type Sent, type ToolCall, USER } from "@awf/core";

/** What an earlier attempt did in an operation. Each call stands in for one that a script repeats. */
export class RecordedCalls {
  readonly #sent: Sent[];
  readonly #toolCalls: ToolCall[];

  constructor({ sent = [], toolCalls = [], check }: Partial<OperationState> = {}) {
    // The script runs anew after a failed check, and what it then sends is new too.
    const before = check?.failure?.after;
    // A question to the user is withdrawn with its attempt, so it has to be put again.
    this.#sent = sent.slice(before?.sent).filter(({ to, end }) => to !== USER || end);
    this.#toolCalls = toolCalls.slice(before?.toolCalls);
  }

  /**
   * Goes by the text, since a refused call left no record and so order alone would mislead. A
   * question whose text changes each time, as with a date in it, still gets its answer.
   */
  takeSent(peer: string | undefined, text: string, asks: boolean): Sent | undefined {
    const toPeer = ({ to }: Sent): boolean => to === (peer ?? to);
    return (
      take(this.#sent, (sent) => toPeer(sent) && sent.text === text) ??
      take(this.#sent, (sent) => asks && toPeer(sent) && sent.end !== undefined)
    );
  }

  takeToolCall(name: string): ToolCall | undefined {
    return take(this.#toolCalls, (call) => call.name === name);
  }
}

function take<Item>(items: Item[], wanted: (item: Item) => boolean): Item | undefined {
  const index = items.findIndex(wanted);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}
