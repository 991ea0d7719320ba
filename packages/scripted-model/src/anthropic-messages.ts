import { randomUUID } from "node:crypto";
import {
  type Answer,
  type Dialect,
  type Fields,
  fieldsOf,
  listOf,
  partsOf,
  shellCall,
  stringOf,
  textOf,
} from "./dialect.ts";
import { type Message, USAGE_PER_REPLY } from "./script.ts";

const HARNESS_CONTEXT = /^\s*(<system-reminder>|\[Request interrupted by user|\[Image: )/;

export const anthropicMessages: Dialect = {
  api: "anthropic-messages",

  read: (body) => ({
    conversation: listOf(body.messages).flatMap(({ role, content }) =>
      partsOf(content).flatMap((part) => readPart(role, part) ?? []),
    ),
    tools: listOf(body.tools).flatMap((tool) => stringOf(tool.name) ?? []),
    effort: stringOf(fieldsOf(body.output_config).effort),
  }),

  stream(answer, { model, tools }) {
    const { inputTokens, cachedInputTokens, outputTokens } = USAGE_PER_REPLY;
    const { block, delta, stop } = contentOf(answer, tools);
    const message = {
      id: `msg_${randomUUID()}`,
      type: "message",
      role: "assistant",
      model,
      content: [],
      stop_reason: null,
      usage: {
        input_tokens: inputTokens - cachedInputTokens,
        cache_read_input_tokens: cachedInputTokens,
        cache_creation_input_tokens: 0,
        output_tokens: 0,
      },
    };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: stop },
        usage: { output_tokens: outputTokens },
      },
      { type: "message_stop" },
    ];
  },
};

function readPart(role: unknown, part: Fields): Message | undefined {
  if (part.type === "tool_result") return { kind: "toolResult", text: textOf(part.content) };
  if (part.type === "tool_use") {
    return { kind: "toolCall", text: `${part.name} ${JSON.stringify(part.input)}` };
  }
  const text = stringOf(part.text);
  if (text === undefined) return undefined;
  if (role === "assistant") return { kind: "text", text };
  return { kind: role === "user" && !HARNESS_CONTEXT.test(text) ? "prompt" : "context", text };
}

function contentOf(answer: Answer, tools: readonly string[]) {
  if (answer.kind === "say") {
    return {
      block: { type: "text", text: "" },
      delta: { type: "text_delta", text: answer.text },
      stop: "end_turn",
    };
  }
  const { name, input } = answer.kind === "shell" ? shellCall(answer.command, tools) : answer;
  return {
    block: { type: "tool_use", id: `toolu_${randomUUID()}`, name, input: {} },
    delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
    stop: "tool_use",
  };
}
