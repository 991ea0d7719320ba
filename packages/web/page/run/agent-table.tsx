import type { AgentDescription, RunDescription, TurnSummary } from "@awf/client";
import { groupByChild, splitQualified } from "@awf/client/internal/child-groups";
import { useMemo, useState } from "preact/hooks";
import { cost, count } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { hueOf } from "../timeline/geometry.ts";
import type { Lane } from "../timeline/timeline-data.ts";
import { Badge } from "./badge.tsx";
import { TurnList } from "./turn-list.tsx";
import { agentBadge } from "./wording.ts";

export function AgentTable({ run, lanes }: { run: RunDescription; lanes: readonly Lane[] }) {
  const turns = useMemo(() => turnsByAgent(run), [run]);
  if (run.agents.length === 0) return null;
  return (
    <div class="panel">
      <table class="agents" aria-label="Agents">
        <thead>
          <tr class="titles">
            <th>Agent</th>
            <th>State</th>
            <th class="figure wide">Tokens in</th>
            <th class="figure wide">Out</th>
            <th class="figure">Cost</th>
          </tr>
        </thead>
        {groupByChild(run.agents, ({ key }) => key).map(({ child, depth, members }) => (
          <tbody key={child ?? ""} aria-label={child} style={{ "--depth": depth }}>
            {child !== undefined && (
              <tr class="child">
                <th scope="rowgroup" colSpan={5} title={child}>
                  <span class="unseen">Child workflow </span>
                  {splitQualified(child).name}
                </th>
              </tr>
            )}
            {members.map((agent) => (
              <Row
                key={agent.key}
                run={run}
                agent={agent}
                turns={turns.get(agent.key) ?? []}
                hue={hueOf(lanes, agent.key)}
              />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

interface RowProps {
  readonly run: RunDescription;
  readonly agent: AgentDescription;
  readonly turns: readonly TurnSummary[];
  readonly hue: string;
}

function Row({ run, agent, turns, hue }: RowProps) {
  const [isOpen, setOpen] = useState(false);
  const { key, runtime, usage } = agent;
  return (
    <>
      <tr>
        <th class={hue} scope="row" title={key}>
          <button
            type="button"
            aria-expanded={isOpen}
            disabled={turns.length === 0}
            onClick={() => setOpen(!isOpen)}
          >
            <Icon name="chevron" />
            <span>
              {splitQualified(key).name}{" "}
              <span class="aside wide">{runtime.model ?? runtime.harness}</span>
            </span>
          </button>
        </th>
        <td>
          <Badge of={agentBadge(agent, turns.at(-1), run)} />
        </td>
        <td class="figure wide" title={`${count(usage.cachedInputTokens)} cached`}>
          {count(usage.inputTokens)}
        </td>
        <td class="figure wide">{count(usage.outputTokens)}</td>
        <td class="figure">
          {cost(usage) ?? <span title={`${runtime.harness} reported no cost`}>–</span>}
        </td>
      </tr>
      {isOpen && (
        <tr class="opened">
          <td colSpan={5}>
            <TurnList run={run.ref} turns={turns} />
          </td>
        </tr>
      )}
    </>
  );
}

function turnsByAgent({ agents, turns }: RunDescription): Map<string, TurnSummary[]> {
  const lists = new Map(agents.map(({ key }) => [key, [] as TurnSummary[]]));
  for (const turn of turns) lists.get(turn.agent)?.push(turn);
  return lists;
}
