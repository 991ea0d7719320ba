import type { RunDescription, TurnDescription } from "@awf/client";
import { usageText } from "@awf/client/internal/figures";
import { duration, escapeControls, timeText } from "../../format.ts";
import { Command } from "../../parts/command.tsx";
import { Problem } from "../../parts/labels.tsx";
import type { TurnAddress } from "../../state/address.ts";
import { runLink } from "../../state/place.ts";
import { Badge } from "../badge.tsx";
import { Output, Value } from "../values.tsx";
import { TURN_KINDS, turnBadge } from "../wording.ts";
import { AgentOutput } from "./agent-output.tsx";
import { Changes } from "./changes.tsx";
import { Check, Reason, Section } from "./sections.tsx";
import { useTurn } from "./use-turn.ts";

export function TurnDetails({ run, address }: { run: RunDescription; address: TurnAddress }) {
  const own = run.turns.filter(({ agent }) => agent === address.agent);
  const { turn, problem } = useTurn(run.ref, address, own[address.turn - 1]);
  if (!turn) return <Problem>{problem}</Problem>;
  const { ref, agent, item, check, result, failure, diff, toolCalls } = turn;
  const reason = failure?.reason ?? turn.reason;
  const toTurn = (number: number) => runLink(ref, { turn: { agent, turn: number } });
  return (
    <>
      <Facts turn={turn} />
      <p class="facts">
        {item !== undefined && <a href={runLink(ref, { item })}>Item {escapeControls(item)}</a>}
        {turn.turn > 1 && <a href={toTurn(turn.turn - 1)}>Previous turn</a>}
        {turn.turn < own.length && <a href={toTurn(turn.turn + 1)}>Next turn</a>}
      </p>
      <Prompt turn={turn} />
      <AgentOutput words={turn.words} isOver={turn.ending !== undefined} />
      {toolCalls.length > 0 && <ToolCalls calls={toolCalls} />}
      {result && (
        <Section title="What it handed back">
          <Value value={result.value} />
        </Section>
      )}
      {reason !== undefined && (
        <Section title="Failure">
          <Reason text={reason} check={check} />
          {run.next
            .filter(({ action, command }) => action === "login" && command === failure?.login)
            .map((step) => (
              <Command key={step.command} step={step} />
            ))}
        </Section>
      )}
      <Check title="Check" check={check} />
      {diff && <Changes run={ref} {...diff} version={`${turn.endedAt}`} />}
    </>
  );
}

function Facts({ turn }: { turn: TurnDescription }) {
  const { kind, label, runtime, startedAt, endedAt, usage, compacted } = turn;
  const facts = [
    label,
    kind !== "first" && TURN_KINDS[kind],
    [runtime?.harness, runtime?.model].filter(Boolean).join(" "),
    timeText(startedAt),
    endedAt !== undefined && `took ${duration(endedAt - startedAt)}`,
    usage && usageText(usage),
    compacted && "compacted its conversation",
  ];
  return (
    <p class="facts">
      <Badge of={turnBadge(turn)} />
      {facts.map((fact, index) => fact && <span key={index}>{escapeControls(fact)}</span>)}
    </p>
  );
}

function Prompt({ turn: { prompt, note, messages, fixes } }: { turn: TurnDescription }) {
  const told = [...(note === undefined ? [] : [{ from: "the operator", text: note }]), ...messages];
  return (
    <>
      <Section title="Prompt">
        {prompt !== undefined && <Value value={prompt} />}
        {told.map(({ from, text }, index) => (
          <div key={index} class="told">
            <p class="aside">From {from}</p>
            <Value value={text} />
          </div>
        ))}
      </Section>
      <Check title="The check that sent it back" check={fixes} />
    </>
  );
}

function ToolCalls({ calls }: { calls: TurnDescription["toolCalls"] }) {
  return (
    <Section title="Tool calls">
      {calls.map((call, index) => (
        <div key={index} class="told">
          <p class="facts">
            <code>{escapeControls(call.name)}</code>
            <Badge
              of={call.ok ? { look: "completed", text: "ok" } : { look: "failed", text: "failed" }}
            />
          </p>
          {call.input !== undefined && <Output>{`in: ${JSON.stringify(call.input)}`}</Output>}
          <Output>{call.ok ? `out: ${JSON.stringify(call.output ?? null)}` : call.error}</Output>
        </div>
      ))}
    </Section>
  );
}
