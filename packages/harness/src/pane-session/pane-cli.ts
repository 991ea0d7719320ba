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
  /** What its hooks and files have shown since the last call, in order. Called many times a second. */
  look(): readonly Sighting[];
  state(): PaneState | Promise<PaneState>;
  /** Puts a person's unsent words aside. False if the CLI turns out not to be taking input. */
  makeRoom(): Promise<boolean>;
  /**
   * Called once a turn, when there is room for its prompt and before that is pasted: the place to
   * keep `options`, or to attach its images.
   */
  beginTurn?(options: TurnOptions): void | Promise<void>;
  /**
   * What to paste for a prompt, reworded if the CLI would not take it as text. See `pastable`.
   * `options` is empty for words that steer a turn.
   */
  pasteFor(prompt: string, options: TurnOptions): string;
  /** Words to put after a paste, before Enter. */
  afterPaste?(pasted: string): string | undefined;
  /** For a CLI that can miss an Enter: whether what was last pasted is still waiting to be sent. */
  holdsUnsent?(): Promise<boolean>;
  /**
   * Asked again and again once the model has stopped: whether the turn stays open for work in the
   * background, which will wake the model. A `request` from that work makes `isSettled()` true
   * until shortly after its answer, and must not end the turn.
   */
  awaitsBackground?(): boolean;
  /** Called as each turn ends. */
  afterTurn?(): void;
  /** Awaited by `release`, once the CLI has ended. Never rejects. */
  afterRelease?(): Promise<void>;
  /** For an exit that is neither a closed pane nor, once it has `started`, a clean one. */
  exitFailure(exit: Exit, started: boolean): Failure;
  /** Stops listening to its hooks. */
  close(): void;
}

export type PaneState =
  /** It has not yet said that it takes input. */
  | "starting"
  | "idle"
  | "busy"
  /** It shows something that would take a paste for an answer. */
  | "dialog";

export type Sighting =
  /** Anything that it wrote. It goes in the transcript, and is a sign of life. */
  | { readonly kind: "line"; readonly text: string }
  /** A prompt, awf's or a person's, has entered the conversation. */
  | { readonly kind: "heard"; readonly text: string }
  | Extract<TurnEvent, { readonly kind: "text" | "reasoning" | "tool" }>
  | { readonly kind: "spent"; readonly usage: Usage }
  /** It has compacted the conversation, by itself or for a person. The next ending says so. */
  | { readonly kind: "compacted" }
  /** It will not show the model `text`, which was submitted. If that is awf's prompt, the turn is blocked. */
  | { readonly kind: "refused"; readonly text: string; readonly reason: string }
  | {
      readonly kind: "request";
      readonly event: Extract<TurnEvent, { readonly id: string }>;
      /** False when the CLI no longer waits for it. */
      settle(answer: Answer, steer: (text: string) => Promise<boolean>): Promise<boolean>;
      /** Leaves it to the person at the pane, since it is not part of a turn of awf's. */
      pass(): void;
    }
  /** It goes on retrying what cannot succeed, and is to be stopped. */
  | { readonly kind: "hopeless"; readonly failure: Failure }
  /** It has stopped working. */
  | { readonly kind: "ended"; readonly ending: TurnEnding };
