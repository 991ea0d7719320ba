import type { Json } from "./json.ts";

export interface Sent {
  readonly id: string;
  /** `user` for an own question that went to no participant. */
  readonly to: string;
  readonly text: string;
  readonly command: "send" | "reply" | "ask";
  /** The MCP server that wants the answer. */
  readonly server?: string;
  /** The agent was told to go on with its assumption, so the question has no `end` here. */
  readonly assumed?: true;
  /** How a question ended, once it has. */
  readonly end?: { readonly answer: string } | { readonly noAnswer: string };
}

/** One call by an agent to one of the workflow's tools. Test `ok` to get `output` or `error`. */
export type ToolCall = {
  /** The tool's name. */
  readonly name: string;
  /** The input that the agent gave. */
  readonly input?: Json;
} & (
  | {
      /** The handler returned. */
      readonly ok: true;
      /** What the handler returned. */
      readonly output?: Json;
    }
  | {
      /** The call failed. */
      readonly ok: false;
      /** Why the call failed. */
      readonly error: string;
    }
);
