// Preloaded into the bot. Once it has saved that it will try a post or a message, and has made that
// try, it is killed just before it can save the result.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const rename = fs.renameSync;
let trying = false;
fs.renameSync = (from, to) => {
  if (String(to).endsWith("state.json")) {
    const wasTrying = trying;
    trying = /"tried(At)?":/.test(fs.readFileSync(from, "utf8"));
    if (wasTrying && !trying) process.kill(process.pid, "SIGKILL");
  }
  rename(from, to);
};
syncBuiltinESMExports();
