export const SNAPSHOT_VERSION = "0";
