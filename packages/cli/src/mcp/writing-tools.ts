import { type Client, type Receipt, RefusalError } from "@awf/client";
import {
  CLIENT_INFO_META_KEY,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { resultOf } from "./results.ts";

/** No argument changes this, so the record always shows that a session's tool call wrote it. */
const via = "mcp";

/** What is sent cannot be taken back, and sets agents to work. */
const annotations = { readOnlyHint: false, destructiveHint: true };

const KEPT = "It is recorded, so do not send it again.";

const run = z.string().describe("The run, as {workflow}/{id}");
const text = z
  .string()
  .describe("At most 16 KiB. The reader sees nothing else, so write it in full");
const author = z
  .string()
  .optional()
  .describe("The person whose words these are. Leave it out for your own");

export function addWritingTools(server: McpServer, client: Client): void {
  const signed = <Input extends { author?: string }>(input: Input, context: ServerContext) =>
    ({ ...input, author: input.author ?? clientName(server, context), via }) as const;

  server.registerTool(
    "reply",
    {
      description:
        "Answers an agent's question or a workflow's request, as the participant who was asked, and wakes the run. The first answer wins, and cannot be taken back. If the question has `assume`, agree with `confirm`: any other text, even \"yes\", overrules it, and the work that rests on it is done again.",
      inputSchema: z.strictObject({
        run,
        agent: z.string().describe("The question's `from`, or the request's `participant`"),
        // Required, so that a late answer never lands on a newer question.
        to: z.string().describe("The `id` of the question or the request"),
        text: text.optional(),
        confirm: z
          .boolean()
          .optional()
          .describe("Agrees with the question's `assume`, in place of `text`"),
        author,
      }),
      annotations,
    },
    (input, context) =>
      resultOf(async () => withAdvice(await client.reply(signed(input, context)))),
  );

  server.registerTool(
    "send",
    {
      description:
        "Tells an agent something that it did not ask. It never answers a question. A message to an idle agent starts a paid turn, so send no thanks.",
      inputSchema: z.strictObject({
        run,
        agent: z.string().describe("The agent's key"),
        text,
        as: z.string().optional().describe("The participant to speak as, if the run has several"),
        messageId: z
          .string()
          .optional()
          .describe("An id of your own, new for each message, which makes a retry harmless"),
        author,
      }),
      annotations,
    },
    (input, context) => resultOf(async () => withAdvice(await client.send(signed(input, context)))),
  );

  server.registerTool(
    "emit",
    {
      description:
        "Sends a run one of the events that its workflow declares, and wakes it. To answer a request, use `reply`.",
      inputSchema: z.strictObject({
        run,
        event: z.string().describe("The event's name"),
        // The types are listed, because a client may treat a schema with no type as a string.
        data: z
          .union([z.looseObject({}), z.array(z.unknown()), z.string(), z.number(), z.boolean()])
          .nullish()
          .describe("Fits the event's schema. Default: {}"),
        eventId: z
          .string()
          .optional()
          .describe("An id of your own, new for each event, which makes a retry harmless"),
      }),
      annotations,
    },
    (input) =>
      resultOf(async () => {
        const result = await client.emit({ ...input, via });
        const { outcome, ok, why = "", held } = result;
        if (outcome === "refused") throw new RefusalError({ code: "ended", error: why });
        if (held) return { ...result, advice: HELD };
        if (outcome === "duplicate") return { ...result, advice: SAME_EVENT };
        return ok ? result : { ...result, advice: NOT_RUNNING };
      }),
  );
}

const SAME_EVENT =
  "The run already had an event with this `eventId`, so nothing was added. If this is another event, call again with a new id.";
const HELD = `${KEPT} The run is held, and has not read it. Give the user the hold's \`why\` and \`next\`.`;
const NOT_RUNNING = `${KEPT} The run is not going on, and has not read it. Call \`report\` with this run, and give the user its next step.`;

/** Adds advice to a receipt if the text was recorded but is not about to be read. */
function withAdvice(receipt: Receipt): Receipt & { readonly advice?: string } {
  const { waking, behind, next } = receipt;
  if (waking?.held) return { ...receipt, advice: HELD };
  if (behind !== undefined) {
    const advice = `${KEPT} The agent reads it only with the answer to its question ${behind}.`;
    return { ...receipt, advice };
  }
  return next ? { ...receipt, advice: NOT_RUNNING } : receipt;
}

/** Such as `claude-code`. Newer clients name themselves in each request, and older ones only once. */
function clientName({ server }: McpServer, { mcpReq }: ServerContext): string | undefined {
  const named: { readonly name?: string } | undefined =
    Object(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
  return named?.name;
}
