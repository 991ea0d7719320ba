export type StepKind = "turn" | "step" | "now" | "set" | "compact" | "fork" | "human" | "parallel";

/**
 * A line of the workflow that runs in sequence: the top level, a stage, or one item of a `parallel`.
 * It names its steps by what they are and how many such came before, so timing plays no part.
 */
export class Branch {
  readonly path: string;
  readonly #counts = new Map<string, number>();

  constructor(path: string) {
    this.path = path;
  }

  /** For example `stage:review/parallel#1[2]/turn:verifier#1`. */
  nextStep(kind: StepKind, subject?: string): string {
    const name = subject === undefined ? kind : `${kind}:${encodeURIComponent(subject)}`;
    const ordinal = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, ordinal);
    return `${this.path}${name}#${ordinal}`;
  }

  stage(name: string): Branch {
    return new Branch(`${this.path}stage:${name}/`);
  }

  item(parallel: string, index: number): Branch {
    return new Branch(`${parallel}[${index}]/`);
  }
}
