// Fetches Postgres and Temporal from conda-forge into .cache, if the machine lacks them.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cacheOf, findPrograms, PROGRAMS } from "./programs.mjs";

for (const [name, { conda, elsewhere }] of Object.entries(PROGRAMS)) {
  // The tests that need any other program say how to get it.
  if (!conda || findPrograms(name)) continue;
  console.error(`Fetching ${conda} from conda-forge.`);
  const prefix = cacheOf(name);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const words = ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, conda];
  const { error, status } = spawnSync("micromamba", words, { stdio: "inherit" });
  if (status === 0) continue;
  rmSync(prefix, { recursive: true, force: true });
  const cause = error ? "needs micromamba (https://mamba.readthedocs.io)" : "failed";
  console.error(`Fetching ${conda} ${cause}. You can also get it with ${elsewhere}.`);
  process.exit(1);
}
