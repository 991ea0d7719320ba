import { AwfError, type Pool, type Store } from "@awf/core";

export function poolOf({ id, leases }: Store): Pool {
  if (leases) return { id, leaseMs: leases.lengthMs };
  throw new AwfError("usage", "The configured `store` has no leases, so workers cannot share it.");
}
