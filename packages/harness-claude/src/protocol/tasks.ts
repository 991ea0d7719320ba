import { asArray, asObject, type JsonObject } from "@awf/harness";
import type { Background, BackgroundTask } from "../background.ts";

/** The task types of subagents, as the stream and a hook's input name them. */
const AGENT_TYPES: readonly unknown[] = ["local_agent", "local_workflow", "subagent", "workflow"];

/** Reads the tasks of a `background_tasks_changed` message or of a `Stop` hook. */
export function tasksIn(list: unknown): BackgroundTask[] {
  return asArray(list)
    .map((task) => asObject(task) ?? {})
    .filter(({ ambient, off_host }) => !ambient && !off_host)
    .map((task) => ({
      id: String(task.task_id ?? task.id),
      isAgent: AGENT_TYPES.includes(task.task_type ?? task.type),
      description: String(task.description),
    }));
}

/** Keeps `background` up to date with one message of the stream. */
export function followTasks(message: JsonObject, background: Background): void {
  if (message.subtype === "init") background.modelWoke();
  if (message.subtype !== "background_tasks_changed") return;
  const tasks = tasksIn(message.tasks);
  if (tasks.length < background.taskCount) background.taskEnded();
  background.replaceTasks(tasks);
}
