import { type OperationState, type Sent, type ToolCall, USER } from "@awf/core";

/**
 * The calls that an earlier attempt made in an operation. A script that repeats one gets its
 * result.
 */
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
   * Matches by text, since a refused call is not recorded and so the order could mislead. A
   * question whose text changes each time, as with a date in it, falls back to the order.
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
