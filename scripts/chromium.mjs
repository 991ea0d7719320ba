import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** Without these it calls home at every start. */
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** The browser that `CHROMIUM` names, or else the one on `PATH`. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = places.find(existsSync);
  if (found) return found;
  throw new Error(
    "Chromium was not found. Get it with `apt-get install chromium`, or set CHROMIUM to its path.",
  );
}

/** Starts it headless. */
export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", ...QUIET] });
}
