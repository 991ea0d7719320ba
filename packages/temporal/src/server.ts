import { AwfError, messageOf } from "@awf/core";

export interface Tls {
  readonly serverNameOverride?: string;
  readonly serverRootCACertificate?: Uint8Array;
  readonly clientCertPair?: { readonly crt: Uint8Array; readonly key: Uint8Array };
}

export interface Server {
  readonly name: string;
  readonly namespace: string;
  readonly connection: {
    readonly address: string;
    readonly apiKey?: string;
    readonly tls?: boolean | Tls;
  };
}

export function unreachable({ name }: Server, error: unknown): AwfError {
  return new AwfError(
    "unreachable",
    `${name} cannot be used (${detailOf(error)}). Check that it is running, and has that namespace.`,
    { cause: error },
  );
}

function detailOf(error: unknown): string {
  // The SDK's own message is often only "Failed to signalWithStart Workflow".
  const message = messageOf((error as Error | undefined)?.cause ?? error);
  if (message.includes("DEADLINE_EXCEEDED")) return "it did not answer";
  // The worker's native half prints a whole Rust value.
  return /message: "([^"]+)"/.exec(message)?.[1] ?? message;
}
