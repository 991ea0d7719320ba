import type { Json } from "./json.ts";

export interface Sent {
  readonly id: string;
  /** `user` for an own question that went to no participant. */
  readonly to: string;
  readonly text: string;
  readonly command: "send" | "reply" | "ask";
  /** The MCP server for which it was asked. */
  readonly server?: string;
  /** The agent was told to go on with its assumption, so the question has no `end` here. */
  readonly assumed?: true;
  /** Of a question, once it has ended. */
  readonly end?: { readonly answer: string } | { readonly noAnswer: string };
}

export type ToolCall = { readonly name: string; readonly input?: Json } & (
  | { readonly ok: true; readonly output?: Json }
  | { readonly ok: false; readonly error: string }
);
