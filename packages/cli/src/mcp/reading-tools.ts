import type { Client, Duration, RecordOptions, RunDescription } from "@awf/client";
import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { readInboxPage } from "./inbox-page.ts";
import { resultOf } from "./results.ts";

const LISTED_RUNS = 20;

const annotations = { readOnlyHint: true, openWorldHint: false };

const run = z.string().optional();

export function addReadingTools(server: McpServer, client: Client, place: RecordOptions): void {
  server.registerTool(
    "report",
    {
      description:
        "What needs an answer, what failed and why, what is ready, what is under way, and what it cost. A question whose agent has gone on without its answer has `assumption`, with the diff and the cost that rest on it. Each row's `next` has shell commands for the user's next step. Times are milliseconds since 1970.",
      inputSchema: z.strictObject({
        run: run.describe("Only this run, as {workflow}/{id}"),
        since: z.string().optional().describe("How far back to look, such as 12h. Default: 24h"),
      }),
      annotations,
    },
    ({ run, since }) => resultOf(() => client.report({ run, since: since as Duration })),
  );

  server.registerTool(
    "runs",
    {
      description:
        "Lists the runs, the most recently active first. With `run`, describes that one: its outcome, value or reason, items, agents, open questions and requests, assumptions, unread messages and skipped events.",
      inputSchema: z.strictObject({
        run: run.describe("The run to describe, as {workflow}/{id}"),
        workflow: z.string().optional().describe("List only this workflow's runs"),
        only: z.enum(["needs-you", "failed"]).optional().describe("List only such runs"),
        limit: z.int().min(1).optional().describe(`How many to list. Default: ${LISTED_RUNS}`),
      }),
      annotations,
    },
    ({ run, limit = LISTED_RUNS, ...filter }) =>
      resultOf(async () => {
        if (run !== undefined) return outlineOf(await client.describeRun({ run, diffs: true }));
        const runs = await client.runs({ ...filter, order: "activity", limit: limit + 1 });
        return { ...(runs.length > limit && { more: true }), runs: runs.slice(0, limit) };
      }),
  );

  server.registerTool(
    "inbox",
    {
      description:
        "Reads what the runs have said, oldest first, and gives a `cursor` to pass as `after` next time. With `more`, call again at once. A `message` with `asks` is an agent's question, and a `request` is the workflow waiting for a participant: `reply` answers both. `answered` and `expired` close the one with that `id`. `assumed` says that the agent has gone on with its `assume`, and its question stays open. A message with `behind` lies unread until that question is answered. `held` needs the user. `ended` with the outcome `parked` still waits.",
      inputSchema: z.strictObject({
        open: z.boolean().optional().describe("Only the questions and requests that still wait"),
        after: z.string().optional().describe("The last `cursor`. Without it, from the start"),
        wait: z
          .string()
          .optional()
          .describe("If nothing is there, wait this long. 50s is within the usual tool timeout"),
        run: run.describe("Only this run, as {workflow}/{id}"),
        workflow: z.string().optional().describe("Only this workflow's runs"),
        as: z.string().optional().describe("Only this participant's items"),
      }),
      annotations,
    },
    ({ wait, ...filter }, { mcpReq: { signal } }) =>
      resultOf(() => readInboxPage(client, place, { ...filter, wait: wait as Duration, signal })),
  );
}

/** Leaves out the lists that grow with every turn, which would fill the session's context. */
function outlineOf(description: RunDescription): object {
  const { attempts: _a, commands: _c, logs: _l, turns: _t, agents, ...outline } = description;
  return {
    ...outline,
    agents: agents.map(({ key, runtime, state, limit, usage }) => ({
      key,
      runtime,
      state,
      limit,
      usage,
    })),
  };
}
