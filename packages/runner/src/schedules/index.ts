// An entry of its own, which loads neither the engine nor any of the user's files.
export { missingLoginVariables } from "./environment.ts";
export { listSchedules, removeSchedule, type ScheduleListing } from "./list.ts";
export { keepStartingSchedules, type SlotNews, startDueSchedules } from "./start-due.ts";
