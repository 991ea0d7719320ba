import { projectRunRoot } from "@awf/client/coordinator";
import type { RecordHandle } from "@awf/client/internal";
import { anyShell, type Shell } from "@awf/client/internal/next-steps";
import { type PlaceOptions, placeFlags } from "./flags.ts";

/**
 * The flags and folder for commands that are printed for this shell. They name the record if the
 * run was found in another project.
 */
export function thisShell(record: RecordHandle, place: PlaceOptions): Shell {
  const isNamed = (place.cwd ?? place.runRoot) !== undefined;
  const isHere = isNamed || record.runRoot === projectRunRoot(".");
  return { place: isHere ? placeFlags(place) : anyShell(record).place, base: process.cwd() };
}
