import { type AwfCommand, ownAwf } from "../spawning/own-awf.ts";
import { askService, type News } from "./protocol.ts";

export interface TellOptions {
  /** Start the service if none is running. */
  readonly start?: boolean;
  /** The command that starts the service, if this process is not awf itself. */
  readonly awf?: AwfCommand;
}

/**
 * Asks the service to look at a record now. Never rejects: false means that no service answered.
 */
export async function tellService(told: News, { start, awf }: TellOptions = {}): Promise<boolean> {
  const news = { ...told, awf: ownAwf() };
  if (await askService("news", news)) return true;
  const command = news.awf ?? awf;
  if (!start || !command) return false;
  const { startService } = await import("./start-service.ts");
  return startService(command, news).catch(() => false);
}
