export { isDiskFull } from "./failures.ts";
export { hasRecord, type OpenOptions, openStore } from "./open-store.ts";
export { recordRisks } from "./risks.ts";
