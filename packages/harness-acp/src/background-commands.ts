import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { SessionOptions } from "@awf/harness";
import { CommandWaits } from "@awf/harness/internal";
import { startsCommand } from "./codex-acp.ts";

interface Command {
  readonly title: string;
  /** The model has gone on without waiting for the command to exit. */
  leftRunning?: boolean;
}

/**
 * Tracks the commands that outlive the model's reply. codex-acp reports such a command's exit to
 * awf, and tells the model in its next request, but does not make that request by itself.
 */
export class BackgroundCommands {
  readonly #waits: CommandWaits;
  readonly #running = new Map<string, Command>();
  /** The exits that the model has yet to read. */
  #exits: { readonly title: string; inNextRequest?: boolean }[] = [];

  constructor(options: SessionOptions) {
    this.#waits = new CommandWaits(options);
  }

  promptSent(): void {
    this.#exits = [];
  }

  update(update: acp.SessionUpdate): void {
    if (update.sessionUpdate === "usage_update") this.#requestFinished();
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") return;
    const { toolCallId, status, title } = update;
    if (status === "completed" || status === "failed") {
      const command = this.#running.get(toolCallId);
      if (command?.leftRunning) this.#exits.push({ title: command.title });
      this.#running.delete(toolCallId);
      this.#waits.forget(toolCallId);
    } else if (startsCommand(update))
      this.#running.set(toolCallId, { title: title?.split("\n")[0] ?? "" });
  }

  /** Poll this once the model has stopped. A `prompt` is to be sent, to continue the turn. */
  nextMove(): "wait" | "end" | { readonly prompt: string } {
    const exits = this.#exits.splice(0).map(({ title }) => `This command has exited: ${title}\n`);
    if (exits.length > 0) return { prompt: `${exits.join("")}Go on with your task.` };
    if (this.#running.size === 0) return "end";
    for (const command of this.#running.values()) command.leftRunning = true;
    if (this.#waits.hasTimeLeft(this.#running.keys())) return "wait";
    this.#waits.warnOfGivingUp("a command that the agent left running");
    return "end";
  }

  /** The model learns of an exit in the next request, and not in the one under way at the time. */
  #requestFinished(): void {
    this.#exits = this.#exits.filter(({ inNextRequest }) => !inNextRequest);
    for (const exit of this.#exits) exit.inNextRequest = true;
    for (const command of this.#running.values()) command.leftRunning = true;
  }
}
