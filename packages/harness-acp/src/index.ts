export type { AcpAgent } from "./agent.ts";
