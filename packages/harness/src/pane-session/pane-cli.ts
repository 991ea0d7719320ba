import type { Usage } from "@awf/core";
import type {
  Answer,
  Exit,
  Failure,
  Pane,
  SessionRef,
  TurnEnding,
  TurnEvent,
  TurnOptions,
} from "../contract.ts";

/** What `openPaneSession` must be told about a CLI that runs in a pane. */
export interface PaneCli {
  readonly name: string;
  readonly pane: Pane;
  readonly ref: SessionRef;
  /** Whether the model reads what is submitted while it works. */
  readonly steers: boolean;
  /**
   * What the CLI's hooks and files show since the last call, in order. Called many times a second.
   */
  look(): readonly Sighting[];
  state(): PaneState | Promise<PaneState>;
  /** Clears a person's unsent draft from the prompt box. False if the CLI is not taking input. */
  makeRoom(): Promise<boolean>;
  /**
   * Called once a turn, after `makeRoom` and before the prompt is pasted. Store `options` or attach
   * its images here.
   */
  beginTurn?(options: TurnOptions): void | Promise<void>;
  /**
   * The text to paste for a prompt, reworded if the CLI would not take it as text. See `pastable`.
   * `options` is empty for a message that steers a turn.
   */
  pasteFor(prompt: string, options: TurnOptions): string;
  /** More text to paste after the prompt, before Enter. */
  afterPaste?(pasted: string): string | undefined;
  /** For a CLI that can miss an Enter: whether what was last pasted is still waiting to be sent. */
  holdsUnsent?(): Promise<boolean>;
  /**
   * Polled once the model has stopped: whether the turn stays open for background work, which will
   * wake the model. A `request` from that work makes `isSettled()` true until shortly after its
   * answer, and must not end the turn.
   */
  awaitsBackground?(): boolean;
  /** Called as each turn ends. */
  afterTurn?(): void;
  /** Awaited by `release`, once the CLI has ended. Never rejects. */
  afterRelease?(): Promise<void>;
  /**
   * Explains an exit. Not called for a closed pane, or for exit code 0 after the CLI has `started`.
   */
  exitFailure(exit: Exit, started: boolean): Failure;
  /** Stops listening to the CLI's hooks. */
  close(): void;
}

export type PaneState =
  /** The CLI has not yet reported that it takes input. */
  | "starting"
  | "idle"
  | "busy"
  /** The CLI shows a dialog, which would take a paste as its answer. */
  | "dialog";

export type Sighting =
  /** Any line that the CLI wrote. It goes in the transcript, and is a sign of life. */
  | { readonly kind: "line"; readonly text: string }
  /** A prompt, awf's or a person's, has entered the conversation. */
  | { readonly kind: "heard"; readonly text: string }
  | Extract<TurnEvent, { readonly kind: "text" | "reasoning" | "tool" }>
  | { readonly kind: "spent"; readonly usage: Usage }
  /**
   * The CLI compacted the conversation, by itself or for a person. The next ending reports that.
   */
  | { readonly kind: "compacted" }
  /**
   * The CLI will not show the model the submitted `text`. If that is awf's prompt, the turn is
   * blocked.
   */
  | { readonly kind: "refused"; readonly text: string; readonly reason: string }
  | {
      readonly kind: "request";
      readonly event: Extract<TurnEvent, { readonly id: string }>;
      /** Answers the request. False if the CLI no longer waits for an answer. */
      settle(answer: Answer, steer: (text: string) => Promise<boolean>): Promise<boolean>;
      /**
       * Leaves the request to the person at the pane, because it is not part of one of awf's turns.
       */
      pass(): void;
    }
  /** The CLI keeps retrying a request that cannot succeed, so awf must stop it. */
  | { readonly kind: "hopeless"; readonly failure: Failure }
  /** The CLI has finished its turn. */
  | { readonly kind: "ended"; readonly ending: TurnEnding };
