// An entry of its own, since only `awf do` needs a Markdown parser.
export { chooseRuntimes } from "./choose-runtimes.ts";
export { gatherTasks } from "./gather-tasks.ts";
export { type FoundCommand, findCheck, findSetup } from "./project-commands.ts";
export { startingPoint } from "./starting-point.ts";
