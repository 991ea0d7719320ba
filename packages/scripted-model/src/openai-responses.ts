import { randomUUID } from "node:crypto";
import {
  type Answer,
  type Dialect,
  execCommandInput,
  type Fields,
  fieldsOf,
  listOf,
  partsOf,
  shellCall,
  stringOf,
  textOf,
} from "./dialect.ts";
import { type Message, USAGE_PER_REPLY } from "./script.ts";

const HARNESS_CONTEXT =
  /^\s*(# AGENTS\.md instructions|<(environment_context|user_instructions|turn_aborted|subagent_notification)>)/;

/** In codex's code mode the model writes JavaScript for this tool, which calls most others. */
const CODE_TOOL = "exec";

/** The model calls this tool to find the tools that are not listed up front. */
const SEARCH_TOOL = "tool_search";

interface Tool {
  readonly name: string;
  readonly namespace: string | undefined;
  /** Takes plain text, where a function takes JSON. */
  readonly freeform: boolean;
}

export const openaiResponses: Dialect = {
  api: "openai-responses",

  read: (body) => ({
    conversation:
      typeof body.input === "string"
        ? [{ kind: "prompt", text: body.input }]
        : listOf(body.input).flatMap(readItem),
    tools: toolsOf(body).map(({ name }) => name),
    effort: stringOf(fieldsOf(body.reasoning).effort),
  }),

  stream(answer, { model, body }) {
    const { inputTokens, cachedInputTokens, outputTokens } = USAGE_PER_REPLY;
    const response = { id: `resp_${randomUUID()}`, object: "response", model };
    const item = { id: `item_${randomUUID()}`, ...itemOf(answer, toolsOf(body)) };
    const usage = {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: cachedInputTokens },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: inputTokens + outputTokens,
    };
    return [
      { type: "response.created", response },
      { type: "response.output_item.added", output_index: 0, item },
      { type: "response.output_item.done", output_index: 0, item },
      {
        type: "response.completed",
        response: { ...response, status: "completed", output: [item], usage },
      },
    ];
  },
};

function readItem(item: Fields): Message[] {
  switch (item.type ?? "message") {
    case "function_call":
    case "custom_tool_call":
      return [{ kind: "toolCall", text: `${item.name} ${item.arguments ?? item.input}` }];
    case "function_call_output":
    case "custom_tool_call_output":
      return [{ kind: "toolResult", text: textOf(item.output) }];
    case "tool_search_call":
      return [{ kind: "toolCall", text: `${SEARCH_TOOL} ${JSON.stringify(item.arguments)}` }];
    case "tool_search_output":
      return [{ kind: "toolResult", text: JSON.stringify(item.tools) }];
    case "message":
      return partsOf(item.content).map((part) => {
        const text = stringOf(part.text) ?? "";
        if (item.role === "assistant") return { kind: "text", text };
        const prompted = item.role === "user" && !HARNESS_CONTEXT.test(text);
        return { kind: prompted ? "prompt" : "context", text };
      });
    default:
      return [];
  }
}

function toolsOf(body: Fields): Tool[] {
  const flatten = (tools: unknown, namespace?: string): Tool[] =>
    listOf(tools).flatMap((tool) =>
      tool.type === "namespace"
        ? flatten(tool.tools, stringOf(tool.name))
        : { name: String(tool.name ?? tool.type), namespace, freeform: tool.type === "custom" },
    );
  const additions = listOf(body.input).filter(
    ({ type }) => type === "additional_tools" || type === "tool_search_output",
  );
  return [body, ...additions].flatMap(({ tools }) => flatten(tools));
}

function itemOf(answer: Answer, tools: readonly Tool[]): Fields {
  if (answer.kind === "say") {
    const content = [{ type: "output_text", text: answer.text, annotations: [] }];
    return { type: "message", role: "assistant", status: "completed", content };
  }
  const { name, input } = callOf(
    answer,
    tools.map((tool) => tool.name),
  );
  const tool = tools.find((offered) => offered.name === name);
  const call = { call_id: `call_${randomUUID()}`, name, namespace: tool?.namespace };
  if (name === SEARCH_TOOL) {
    return {
      type: "tool_search_call",
      call_id: call.call_id,
      execution: "client",
      arguments: input,
    };
  }
  return tool?.freeform
    ? { type: "custom_tool_call", ...call, input }
    : { type: "function_call", ...call, arguments: JSON.stringify(input) };
}

function callOf(
  answer: Exclude<Answer, { kind: "say" }>,
  tools: readonly string[],
): { name: string; input: unknown } {
  const direct = answer.kind === "shell" ? "exec_command" : answer.name;
  if (tools.includes(direct) || !tools.includes(CODE_TOOL)) {
    return answer.kind === "shell" ? shellCall(answer.command, tools) : answer;
  }
  const invoke = (input: unknown) =>
    `await tools[${JSON.stringify(direct)}](${JSON.stringify(input)})`;
  // A command's output is printed bare, as the other shell tools do, not quoted inside JSON.
  const code =
    answer.kind === "shell"
      ? `const result = ${invoke(execCommandInput(answer.command))};
text("Process exited with code " + result.exit_code + "\\nOutput:\\n" + result.output);`
      : `text(${invoke(answer.input)});`;
  return { name: CODE_TOOL, input: `// @exec: {"yield_time_ms": 60000}\n${code}` };
}
