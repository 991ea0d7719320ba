export const LIMITS: {
  readonly messageBytes: number;
  readonly routeMessages: number;
  readonly unreadMessages: number;
  readonly purposeCharacters: number;
  readonly messageTurnMs: number;
  readonly tools: number;
  readonly toolBytes: number;
  readonly toolMs: number;
  readonly eventBytes: number;
  /** The deepest nesting of arrays and objects in any JSON that goes into the record. */
  readonly nestingLevels: number;
  /** The largest value of a step, a stage or a workflow, as JSON. */
  readonly valueBytes: number;
  readonly failedWakes: number;
  /** How long a call waits for the code to reach the recorded steps before it. */
  readonly replayPatienceMs: number;
  /** The longest time between two tries of a held run. */
  readonly heldBackoffMs: number;
  /** The longest pause between tries at a usage limit that names no reset. */
  readonly limitBackoffMs: number;
  readonly itemKeyCharacters: number;
} = {
  messageBytes: 16 * 1024,
  routeMessages: 40,
  unreadMessages: 16,
  purposeCharacters: 200,
  messageTurnMs: 15 * 60_000,
  tools: 16,
  toolBytes: 64 * 1024,
  toolMs: 30_000,
  eventBytes: 256 * 1024,
  nestingLevels: 100,
  valueBytes: 16 * 1024 * 1024,
  failedWakes: 3,
  replayPatienceMs: 5000,
  heldBackoffMs: 3_600_000,
  limitBackoffMs: 900_000,
  itemKeyCharacters: 200,
};
