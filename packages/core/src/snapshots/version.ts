/** A hash of the code that folds entries, so no other code trusts its snapshots. Its test writes it. */
export const SNAPSHOT_VERSION = "a47702e86d4387b5";
