// Preloaded into the bot. Each life saves once, does whatever that save announced, and is killed
// just before it can save the result. Restarted often enough, it dies before every save there is.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const rename = fs.renameSync;
let saves = 0;
fs.renameSync = (from, to) => {
  if (String(to).endsWith("state.json") && ++saves === 2) process.kill(process.pid, "SIGKILL");
  rename(from, to);
};
syncBuiltinESMExports();
