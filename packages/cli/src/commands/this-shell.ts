import { projectRunRoot } from "@awf/client/coordinator";
import type { RecordHandle } from "@awf/client/internal";
import { anyShell, type Shell } from "@awf/client/internal/next-steps";
import { type PlaceOptions, placeFlags } from "./place.ts";

/** A run that is named with no flag may have been found in another project's record. */
export function thisShell(record: RecordHandle, place: PlaceOptions): Shell {
  const isNamed = (place.cwd ?? place.runRoot) !== undefined;
  const isHere = isNamed || record.runRoot === projectRunRoot(".");
  return { place: isHere ? placeFlags(place) : anyShell(record).place, base: process.cwd() };
}
