/** What the system's service manager is to run. */
export interface ServiceCommand {
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** For a manager that keeps no log of its own. */
  readonly logFile: string;
}

/** One system's way to keep a user's program running. Each command is a program and its arguments. */
export interface ServiceManager {
  readonly file: string;
  text(command: ServiceCommand): string;
  /** The commands that unload the service. They fail if it is not loaded. */
  readonly stop: readonly (readonly string[])[];
  /** The commands that load the file and start the service, now and at each login. */
  readonly start: readonly (readonly string[])[];
  /** What the user may still have to do. */
  readonly advice?: string;
}
