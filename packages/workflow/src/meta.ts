/** Names and describes a workflow. */
export interface WorkflowMeta {
  /**
   * The first half of each run's name, `{name}/{id}`. It has up to 128 letters, digits and
   * `. _ @ -`, and starts with a letter or a digit.
   */
  readonly name: string;
  /** One line that says what the workflow does. */
  readonly description?: string;
  /** A version of your own, which awf records with each attempt. */
  readonly version?: string;
}
