/** What an agent typed after `wfa`, parsed but not validated: the run applies every rule. */
export type Call =
  | ({ readonly command: "result" } & Input)
  | ({ readonly command: "tool"; readonly name: string } & Input)
  | { readonly command: "peers"; readonly json: boolean }
  | { readonly command: "ask"; readonly text: string; readonly options: readonly string[] }
  | {
      readonly command: "send" | "reply";
      readonly peer: string;
      readonly text: string;
      readonly awaitReply: boolean;
      /** A duration as typed, such as `10m`. */
      readonly timeout?: string;
      /** The answer that the sender assumes if nobody answers in time. */
      readonly assume?: string;
      readonly options: readonly string[];
    };

/** A value as `--field value` flags, or as one text. Only the run knows its schema. */
export interface Input {
  /** In the order typed; a flag with no value has `null`. */
  readonly fields: readonly (readonly [name: string, value: string | null])[];
  readonly text?: string;
}

export interface Request {
  /** The turn that was under way when `wfa` started, if any. */
  readonly turn: string | null;
  readonly call: Call;
}

export interface Response {
  /** 0 accepted, 1 refused, 2 usage. */
  readonly exit: 0 | 1 | 2;
  /** Printed as it is. */
  readonly text: string;
  /** Printed on standard error, so that a program which reads the output does not get it. */
  readonly reminder?: string;
}

/** The run's end of one agent's private folder. */
export interface Channel {
  /** The only path that the agent must be able to write. */
  readonly folder: string;
  /** The full path of this agent's own `wfa`. Its directory holds nothing else, and goes on `PATH`. */
  readonly launcher: string;
  /**
   * A directory that the agent should be able to read, so that `wfa` keeps waiting for a blocked
   * run.
   */
  readonly alive?: string;
  /** Names the turn that requests made from now on belong to. */
  setTurn(turn: string | null): void;
  /** Looks for requests now, and resolves once `serve` has been given them. */
  takeCalls?(): Promise<void>;
  /** Answers the requests under way, then removes the folder. Never throws. */
  close(): Promise<void>;
}

export interface ChannelOptions {
  /** A path of the channel's own, which is created, and removed on `close`. */
  readonly root: string;
  /** The bundled `wfa` script that the launcher runs. */
  readonly script: string;
  /** Called once for each request, in order of arrival. Calls may overlap. */
  serve(request: Request): Promise<Response>;
  /** Called for a file that was refused: not a regular file, too large, or not a request. */
  onRefused(problem: string): void;
}
