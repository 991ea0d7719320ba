/** A hash of the code that folds entries, so no other code trusts its snapshots. Its test writes it. */
export const SNAPSHOT_VERSION = "8cb67caf9ec507a5";
