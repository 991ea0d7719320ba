import { type AwfCommand, ownAwf } from "../spawning/own-awf.ts";
import { askService, type News } from "./protocol.ts";

export interface TellOptions {
  /** Start the service if none is running. */
  readonly start?: boolean;
  /** To start it with, in a program that is not awf. */
  readonly awf?: AwfCommand;
}

/** Has the service look at a record now. Never rejects: false means that no service has heard. */
export async function tellService(told: News, { start, awf }: TellOptions = {}): Promise<boolean> {
  const news = { ...told, awf: ownAwf() };
  if (await askService("news", news)) return true;
  const command = news.awf ?? awf;
  if (!start || !command) return false;
  const { startService } = await import("./start-service.ts");
  return startService(command, news).catch(() => false);
}
