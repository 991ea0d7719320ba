import { childrenAround, groupByChild, splitQualified } from "@awf/client/internal/child-groups";
import type { StageSpan, Timeline } from "@awf/core";
import { qualify } from "@awf/core/internal";
import type { AgentRow, Standing } from "./board.ts";

/** A line of the table of agents: an agent, or the heading of a child workflow with its stages. */
export type OutlineLine = {
  /** Qualified. */
  readonly key: string;
  /** Its short name, set in by the children around it. */
  readonly label: string;
} & (
  | { readonly agent: AgentRow }
  | { readonly standing: Standing; readonly stages: readonly StageSpan[] }
);

const URGENCY: readonly Standing[] = ["asking", "working", "waiting", "failed", "done", "idle"];

/** The run's own agents, and then each child over its agents and its own children. */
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
    const standing = !result ? "working" : result.ok ? "done" : "failed";
    const stages = members.filter((it) => "stage" in it);
    return [{ ...named(child, depth - 1), standing, stages } as const, ...rows];
  });
}

/** The lines that matter most, each under its headings, and a line that counts the rest. */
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
  // Any other heading comes and goes with what stands under it.
  const leaves = lines.filter((line) => "agent" in line || !parents.has(line.key));
  const rank = (line: OutlineLine) =>
    "agent" in line && line.key === focus ? -1 : URGENCY.indexOf(standingOf(line));

  const kept = new Set<OutlineLine>();
  for (const leaf of leaves.toSorted((a, b) => rank(a) - rank(b))) {
    const above = childrenAround(leaf.key).flatMap((child) => headings.get(child) ?? []);
    const added = [...above, leaf].filter((line) => !kept.has(line));
    if (kept.size + added.length >= room) break;
    for (const line of added) kept.add(line);
  }
  const hidden = leaves.filter((line) => !kept.has(line)).map(standingOf);
  const counts = URGENCY.flatMap((standing) => {
    const count = hidden.filter((it) => it === standing).length;
    return count > 0 ? [`${count} ${standing}`] : [];
  });
  return {
    shown: lines.filter((line) => kept.has(line)),
    more: `${hidden.length} more: ${counts.join(", ")}`,
  };
}

function standingOf(line: OutlineLine): Standing {
  return "agent" in line ? line.agent.standing : line.standing;
}
