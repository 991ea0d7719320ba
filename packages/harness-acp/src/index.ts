export { acp } from "./acp.ts";
export type { AcpAgent } from "./agent.ts";
