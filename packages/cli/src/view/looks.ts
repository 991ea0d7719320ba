import type { Item } from "@awf/core";
import type { AgentStatus } from "./view-model.ts";

/** The mark and the colour of each status of an agent, an item or a stage. */
export const LOOKS: Record<
  AgentStatus | Item["status"],
  { readonly mark: string; readonly colour?: string }
> = {
  asking: { mark: "?", colour: "yellow" },
  working: { mark: "▶", colour: "blue" },
  running: { mark: "▶", colour: "blue" },
  waiting: { mark: "○", colour: "cyan" },
  failed: { mark: "✗", colour: "red" },
  done: { mark: "✓", colour: "green" },
  idle: { mark: "·" },
  cancelled: { mark: "·" },
};
