import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The same engine with no window around it. A test takes half the CPU there. */
const SHELL = "chromium-headless-shell";
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
/** Without these it calls home at every start. */
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** The browser that `CHROMIUM` names, or else one on `PATH`. */
export function findChromium({ preferShell = false } = {}) {
  const names = preferShell ? [SHELL, ...BROWSERS] : BROWSERS;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = places.find(existsSync);
  if (found) return found;
  throw new Error(
    "Chromium was not found. Get it with `apt-get install chromium`, or set CHROMIUM to its path.",
  );
}

/** Starts it headless. */
export function launchChromium({ preferShell = false } = {}) {
  const executablePath = findChromium({ preferShell });
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...QUIET] });
}
