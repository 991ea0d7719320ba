/** A JSON value that a run keeps across attempts. `wf.state` makes one. */
export interface State<Value, Input = Value> {
  /** Returns a copy of the value. To change the value, call `set`. */
  get(): Value;
  /**
   * Records a new value. Throws if the value is not JSON, or does not fit the state's schema. A
   * tool handler or a hook cannot call this.
   */
  set(value: Input): void;
}
