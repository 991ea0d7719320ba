import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** Without these it calls home at every start. */
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** Starts the browser that `CHROMIUM` names, or else the one on `PATH`, headless. */
export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) {
    throw new Error("No Chromium is on PATH. Install one, or set CHROMIUM to its path.");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...QUIET] });
}
