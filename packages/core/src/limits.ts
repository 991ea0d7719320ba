export const LIMITS: {
  readonly messageBytes: number;
  readonly routeMessages: number;
  readonly unreadMessages: number;
  readonly purposeCharacters: number;
  readonly messageTurnMs: number;
  readonly tools: number;
  readonly toolBytes: number;
  readonly toolMs: number;
} = {
  messageBytes: 16 * 1024,
  routeMessages: 40,
  unreadMessages: 16,
  purposeCharacters: 200,
  messageTurnMs: 15 * 60_000,
  tools: 16,
  toolBytes: 64 * 1024,
  toolMs: 30_000,
};

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}
