// For awf's own packages. Anything here may change or go in any release.

export { drill } from "./drill/drill.ts";
export { checkDrillOptions, type DrillOptions } from "./drill/drill-options.ts";
export { MemoryStore } from "./memory-store.ts";
export { BUILT_IN } from "./scripts/known-runtimes.ts";
