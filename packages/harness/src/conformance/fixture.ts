import type { Question, Usage } from "@awf/core";
import type { Environment } from "../contract.ts";

/** What the suite must be told about one CLI. */
export interface Fixture {
  /**
   * Makes the empty folder `home` a home in which the CLI's model follows `script`. Turn the CLI's
   * own retries down, or the test of a rate limit sits through them. For panes, have it trust the
   * folder above `home`, under which the agents work.
   */
  setUp(script: Script, home: string): Promise<Setup>;
  /** What the model bills for each reply. Leave it out if the CLI reports no tokens. */
  readonly usagePerReply?: Omit<Usage, "costUsd">;
  /** The model to open sessions with; the CLI's default if unsaid. */
  readonly model?: string;
  /** For a harness that `switches`: a second model, whose name is part of what the CLI requests. */
  readonly otherModel?: string;
  /** For a harness that raises `question` events: the reply with which its model asks this. */
  ask?(question: Question): Reply;
  /** The CLI takes one prompt and exits, so that no process can stay warm. */
  readonly processPerTurn?: boolean;
  /** Its sessions have `compact`. */
  readonly compacts?: boolean;
  /** It compacts the conversation by itself, in the middle of a turn. */
  readonly compactsItself?: {
    /** The model's replies that make it do so once. They hold no `say`, but for a summary. */
    readonly replies: readonly Reply[];
    /** In place of the usual one, if it takes settings that would disturb the other tests. */
    readonly setUp?: Fixture["setUp"];
  };
  /** A hook of the user's can keep a prompt from its model. */
  readonly refusesPrompts?: {
    /** By each prompt that the hook in the home refuses: words that the turn's `reason` must hold. */
    readonly reasons: Readonly<Record<string, string>>;
    /** In place of the usual one, if that installs no such hook. */
    readonly setUp?: Fixture["setUp"];
  };
  /** It sends `options.images` to its model as images. */
  readonly takesImages?: boolean;
  /** For a harness that `loadsMcp`: the reply with which its model calls a server's tool. */
  callMcp?(server: string, tool: string, input: object): Reply;
  /** It raises a `question` when an MCP server asks the user for a value. Tested headless. */
  readonly elicits?: boolean;
  /** What its terminal interface has. Each is tested in panes alone, and only if it is given. */
  readonly pane?: {
    /** The user's settings files, relative to `home`, which must stay as they are. */
    readonly settings?: readonly string[];
    /** The reply with which its model writes to a file outside its folder. */
    writeOutside?(path: string): Reply;
    /** The same for an attempt that its sandbox, which has to be on, refuses without asking. */
    writeFromSandbox?(path: string): Reply;
    /** A command that opens a menu, and words that the screen then shows. */
    readonly menu?: { readonly command: string; readonly shows: string };
    /** For `compactsItself`: a person's command to compact, and words that the screen shows after. */
    readonly compact?: { readonly command: string; readonly shows: string };
    /** The files for which it asks whether a new folder is trusted, and the keys that say yes. */
    readonly trust?: {
      readonly files: Readonly<Record<string, string>>;
      readonly keys: readonly string[];
    };
  };
}

export interface Setup {
  /** The agent's whole environment, with the CLI and the usual Unix tools on its `PATH`. */
  readonly env: Environment;
  close(): Promise<void>;
}

/** Decides the model's next move. `startScriptedModel` of `@awf/scripted-model` takes it as it is. */
export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface ModelRequest {
  /** The latest prompt. */
  readonly prompt: string;
  /** How many tools the model has called since `prompt`. */
  readonly step: number;
  readonly model: string;
  /** The request as it was sent, with the whole conversation. It is searched as JSON. */
  readonly body: unknown;
}

export type Reply =
  /** Ends the turn with this text. */
  | { readonly kind: "say"; readonly text: string }
  /** Calls the CLI's shell tool. */
  | { readonly kind: "shell"; readonly command: string }
  | { readonly kind: "callTool"; readonly name: string; readonly input: unknown }
  | { readonly kind: "httpError"; readonly status: number; readonly message?: string };
