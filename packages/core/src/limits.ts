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
  readonly failedWakes: number;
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
  failedWakes: 3,
};

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}
