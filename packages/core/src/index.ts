export * from "./json.ts";
export * from "./usage.ts";
