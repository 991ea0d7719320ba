import { createHmac, timingSafeEqual } from "node:crypto";

/** The one question or request that a token is for. */
export interface Claim {
  readonly ref: string;
  /** When the run was created, which tells it from a later run with the same id. */
  readonly createdAt: number;
  readonly participant: string;
  readonly id: string;
}

export interface Signer {
  readonly key: Buffer;
  /** The store's id. It is signed, and is not in the token. */
  readonly record: string;
}

/** The claim and its HMAC, each in base64url. Links outlive versions, so this format is fixed. */
export function tokenFor({ ref, createdAt, participant, id }: Claim, signer: Signer): string {
  const claim = Buffer.from(JSON.stringify([ref, createdAt, participant, id]));
  return signed(claim.toString("base64url"), signer);
}

/**
 * `undefined` unless `signer` made exactly this token. The claim is parsed only after that check.
 */
export function claimOf(token: string, signer: Signer): Claim | undefined {
  const [claim = ""] = token.split(".", 1);
  const [offered, expected] = [Buffer.from(token), Buffer.from(signed(claim, signer))];
  if (offered.length !== expected.length || !timingSafeEqual(offered, expected)) return undefined;
  const [ref, createdAt, participant, id] = JSON.parse(Buffer.from(claim, "base64url").toString());
  return { ref, createdAt, participant, id };
}

function signed(claim: string, { key, record }: Signer): string {
  const hmac = createHmac("sha256", key).update(JSON.stringify(["question", record, claim]));
  return `${claim}.${hmac.digest("base64url")}`;
}
