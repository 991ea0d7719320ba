import { childrenAround, groupByChild, splitQualified } from "@awf/client/internal/child-groups";
import type { StageSpan, Timeline } from "@awf/core";
import { qualify } from "@awf/core/internal";
import { statusCounts } from "../terminal/item-lines.ts";
import type { AgentRow, AgentStatus } from "./view-model.ts";

/** A line of the table of agents: an agent, or the heading of a child workflow with its stages. */
export type OutlineLine = {
  /** The qualified name, such as `auth/tests`. */
  readonly key: string;
  /** The short name, indented once for each child workflow around it. */
  readonly label: string;
} & (
  | { readonly agent: AgentRow }
  | { readonly status: AgentStatus; readonly stages: readonly StageSpan[] }
);

const URGENCY: readonly AgentStatus[] = ["asking", "working", "waiting", "failed", "done", "idle"];

/**
 * The run's own agents, and then each child workflow's heading, followed by its agents and
 * children.
 */
export function outlineOf(agents: readonly AgentRow[], { stages, calls }: Timeline): OutlineLine[] {
  const latestCalls = new Map(calls.map((call) => [call.child, call]));
  // The calls go first, so that a child keeps its place whenever its stages and agents begin.
  const groups = groupByChild([...calls, ...stages, ...agents], (it) =>
    "child" in it ? qualify(it.child, it.workflow) : "key" in it ? it.key : it.stage,
  );
  const named = (key: string, depth: number) => ({
    key,
    label: "  ".repeat(depth) + splitQualified(key).name,
  });
  return groups.flatMap(({ child, depth, members }) => {
    const rows = members
      .filter((it) => "key" in it)
      .map((agent) => ({ ...named(agent.key, depth), agent }));
    if (child === undefined) return rows;
    const result = latestCalls.get(child)?.result;
    const status = !result ? "working" : result.ok ? "done" : "failed";
    const stages = members.filter((it) => "stage" in it);
    return [{ ...named(child, depth - 1), status, stages } as const, ...rows];
  });
}

/**
 * The most urgent lines that fit in `room`, each under its headings, and a count of the hidden
 * ones.
 */
export function fitOutline(
  lines: readonly OutlineLine[],
  room: number,
  focus: string | undefined,
): { shown: readonly OutlineLine[]; more?: string } {
  if (lines.length <= room) return { shown: lines };
  const headings = new Map<string | undefined, OutlineLine>(
    lines.filter((it) => "stages" in it).map((it) => [it.key, it]),
  );
  const parents = new Set(lines.map(({ key }) => splitQualified(key).child));
  // A heading that has lines under it is shown only when one of those lines is.
  const leaves = lines.filter((line) => "agent" in line || !parents.has(line.key));
  const rank = (line: OutlineLine) =>
    "agent" in line && line.key === focus ? -1 : URGENCY.indexOf(statusOf(line));

  const kept = new Set<OutlineLine>();
  for (const leaf of leaves.toSorted((a, b) => rank(a) - rank(b))) {
    const above = childrenAround(leaf.key).flatMap((child) => headings.get(child) ?? []);
    const added = [...above, leaf].filter((line) => !kept.has(line));
    if (kept.size + added.length >= room) break;
    for (const line of added) kept.add(line);
  }
  const hidden = leaves.filter((line) => !kept.has(line)).map(statusOf);
  return {
    shown: lines.filter((line) => kept.has(line)),
    more: `${hidden.length} more: ${statusCounts(hidden, URGENCY)}`,
  };
}

function statusOf(line: OutlineLine): AgentStatus {
  return "agent" in line ? line.agent.status : line.status;
}
