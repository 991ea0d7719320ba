import type { Question, Usage } from "@awf/core";
import type { Environment } from "../contract.ts";

/** What the suite must be told about one CLI. */
export interface Fixture {
  /**
   * Sets up the empty folder `home` so that the CLI's model follows `script`. Turn the CLI's own
   * retries down, or the test of a rate limit waits for them all. For panes, make the CLI trust the
   * parent folder of `home`, because the agents work under it.
   */
  setUp(script: Script, home: string): Promise<Setup>;
  /** What the model bills for each reply. Leave it out if the CLI reports no tokens. */
  readonly usagePerReply?: Omit<Usage, "costUsd">;
  /** The model to open sessions with. Defaults to the CLI's own default. */
  readonly model?: string;
  /** For a harness that `switches`: a second model. The CLI's requests must contain this name. */
  readonly otherModel?: string;
  /** For a harness that raises `question` events: the reply that makes the model ask `question`. */
  ask?(question: Question): Reply;
  /** True if the CLI takes one prompt and exits, so each turn starts a new process. */
  readonly processPerTurn?: boolean;
  /** True if the harness's sessions have `compact`. */
  readonly compacts?: boolean;
  /** Set if the CLI compacts the conversation by itself, in the middle of a turn. */
  readonly compactsItself?: {
    /** The model's replies that cause one compaction. The only `say` among them is a summary. */
    readonly replies: readonly Reply[];
    /** Replaces the fixture's `setUp`, if compaction needs settings that disturb other tests. */
    readonly setUp?: Fixture["setUp"];
  };
  /** Set if a user's hook can stop a prompt from reaching the model. */
  readonly refusesPrompts?: {
    /** Maps each prompt that the hook refuses to words that the turn's `reason` must contain. */
    readonly reasons: Readonly<Record<string, string>>;
    /** Replaces the fixture's `setUp`, if that does not install the hook. */
    readonly setUp?: Fixture["setUp"];
  };
  /** True if the harness sends `options.images` to the model as images. */
  readonly takesImages?: boolean;
  /** For a harness that `loadsMcp`: the reply with which its model calls a server's tool. */
  callMcp?(server: string, tool: string, input: object): Reply;
  /**
   * True if the harness raises a `question` when an MCP server asks for a value. Tested headless.
   */
  readonly elicits?: boolean;
  /** Features of the terminal interface. Each is tested only in panes, and only if it is given. */
  readonly pane?: {
    /** The user's settings files, relative to `home`, which must stay as they are. */
    readonly settings?: readonly string[];
    /** The reply that makes the model write to a file outside its working folder. */
    writeOutside?(path: string): Reply;
    /**
     * The reply that makes the model write from the CLI's own sandbox, which refuses without
     * asking.
     */
    writeFromSandbox?(path: string): Reply;
    /** A command that opens a menu, and words that the screen then shows. */
    readonly menu?: { readonly command: string; readonly shows: string };
    /**
     * For `compactsItself`: the command that a person types to compact, and words shown afterwards.
     */
    readonly compact?: { readonly command: string; readonly shows: string };
    /** Files that make the CLI ask whether to trust a new folder, and the keys that answer yes. */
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

/** Decides the model's next reply. You can pass it to `startScriptedModel` unchanged. */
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
