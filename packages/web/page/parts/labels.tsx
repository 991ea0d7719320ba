import type { RunListing } from "@awf/client";
import type { ComponentChildren } from "preact";
import { ago, escapeControls, timeText } from "../format.ts";
import { now } from "../state/now.ts";
import { Icon, type IconName } from "./icon.tsx";

/** Plain text that an agent or a person wrote. */
export function Text({ children }: { children: string }) {
  return (
    <p class="text" dir="auto">
      {escapeControls(children)}
    </p>
  );
}

export function RunName({ run }: { run: string }) {
  const idStart = run.indexOf("/") + 1;
  return (
    <span class="run-name" title={run}>
      <span>{run.slice(0, idStart)}</span>
      <span>{run.slice(idStart)}</span>
    </span>
  );
}

type StatusProps = Pick<RunListing, "status" | "givenUp" | "held" | "failed">;

export function Status({ status, givenUp, held, failed }: StatusProps) {
  const partly = failed && status === "completed" ? "item failed" : undefined;
  const stuck = held ? "held" : givenUp ? "given up" : partly;
  return (
    <span class={`status ${stuck ? "failed" : status}`}>{stuck ?? status.replace("-", " ")}</span>
  );
}

export function Ago({ time }: { time: number }) {
  return <time title={timeText(time)}>{ago(time, now.value)}</time>;
}

export function Empty(props: { icon: IconName; title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Problem({ children }: { children?: string }) {
  if (!children) return null;
  return (
    <p class="problem" role="alert">
      {escapeControls(children)}
    </p>
  );
}
