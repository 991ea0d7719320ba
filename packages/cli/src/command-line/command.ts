/** A flag, or with `position` an argument. */
export interface Parameter {
  /**
   * A `path` is a string made absolute, and a `folder` is one that must exist. Nothing is read as a
   * number: `1.10` is an id.
   */
  readonly type: "string" | "path" | "folder" | "boolean";
  readonly describe: string;
  /** Arguments are filled in the order that they are listed. */
  readonly position?: "required" | "optional";
  /**
   * For an argument: a flag that may replace it. The argument is required unless that flag is
   * given.
   */
  readonly replacedBy?: string;
  /** For a string flag, or the last argument: it may be given many times, and the handler gets a list. */
  readonly repeats?: true;
  readonly choices?: readonly string[];
  /** What the shell offers for its value, in place of files. */
  readonly completes?: "runs" | "workflows" | "items" | "diffs";
}

export interface Call {
  /** The words after `--`, for a command that passes them on. */
  readonly passedOn: readonly string[];
}

/** Resolves to the exit code. An `AwfError` that it throws is printed as a refusal. */
export type Handler<Options> = (options: Options, call: Call) => Promise<number>;

export type OptionValue = string | boolean | readonly string[] | undefined;

export type OptionValues = Readonly<Record<string, OptionValue>>;

interface Description {
  readonly summary: string;
  readonly details?: string;
  /** Pairs of a command line and what it does. */
  readonly examples: readonly (readonly [string, string])[];
  /**
   * The help's name for the words after `--`, which the handler gets as `passedOn`. If this is
   * absent, those words are ordinary arguments, which may start with `-`.
   */
  readonly passesOn?: string;
  /** One exit code for every refusal, in place of an exit code for each cause. */
  readonly refusalExit?: number;
}

export interface Command extends Description {
  /** By option name: `runRoot` is the flag `--run-root`. */
  readonly parameters: Readonly<Record<string, Parameter>>;
  load(): Promise<Handler<OptionValues>>;
}

type ParameterFor<Value> = Parameter &
  (NonNullable<Value> extends boolean
    ? { type: "boolean" }
    : NonNullable<Value> extends readonly string[]
      ? { type: "string"; repeats: true }
      : { type: "string" | "path" | "folder"; repeats?: never }) &
  (undefined extends Value ? { position?: "optional" } : { position: "required" });

/** Has `tsc` check that the parameters are exactly the options that the handler takes. */
export function command<Options>(
  spec: Description & {
    readonly parameters: NoInfer<{
      [Name in keyof Required<Options>]: ParameterFor<Options[Name]>;
    }>;
    load(): Promise<Handler<Options>>;
  },
): Command {
  return spec as unknown as Command;
}

export function kebabCase(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, "$1-$2").toLowerCase();
}

export function argumentsOf({ parameters }: Command): [string, Parameter][] {
  return Object.entries(parameters).filter(([, { position }]) => position !== undefined);
}

export function flagsOf({ parameters }: Command): [string, Parameter][] {
  return Object.entries(parameters).filter(([, { position }]) => position === undefined);
}

/** Such as `reply <run> <agent> [text]`. */
export function synopsisOf(name: string, spec: Command): string {
  const words = argumentsOf(spec).map(([argument, { position, repeats }]) =>
    position === "required" ? `<${argument}>` : `[${argument}${repeats ? ".." : ""}]`,
  );
  return [name, ...words].join(" ");
}
