import type { RunDescription } from "@awf/client";
import { cost, count } from "../format.ts";
import { hueOf } from "../timeline/geometry.ts";
import type { Lane } from "../timeline/story.ts";

export function AgentTable({ run, lanes }: { run: RunDescription; lanes: readonly Lane[] }) {
  if (run.agents.length === 0) return null;
  return (
    <div class="panel">
      <table class="agents" aria-label="Agents">
        <thead>
          <tr class="titles">
            <th>Agent</th>
            <th>State</th>
            <th class="figure">Tokens in</th>
            <th class="figure">Out</th>
            <th class="figure">Cost</th>
          </tr>
        </thead>
        <tbody>
          {run.agents.map(({ key, runtime, state, usage }) => (
            <tr key={key}>
              <th class={hueOf(lanes, key)}>
                <span class="dotted">{key}</span>{" "}
                <span class="aside wide">{runtime.model ?? runtime.harness}</span>
              </th>
              <td>{state.replace("-", " ")}</td>
              <td class="figure" title={`${count(usage.cachedInputTokens)} cached`}>
                {count(usage.inputTokens)}
              </td>
              <td class="figure">{count(usage.outputTokens)}</td>
              <td class="figure">
                {cost(usage) ?? <span title={`${runtime.harness} reported no cost`}>–</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
