// Preloaded into the bot. Once it has made a post or handed the run a message, it is killed just
// before it can save that. The next process, which finds the same thing to do, is let off.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const KILLED = "killed-at.txt";

/** What is being posted, and what is waiting to go to the run. */
function unfinished(file) {
  const { threads } = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file)) : { threads: [] };
  return threads.flatMap(({ outgoing, incoming }) => [
    ...outgoing.filter(({ triedAt }) => triedAt).map(({ key }) => key),
    ...incoming.map(({ ts }) => ts),
  ]);
}

const rename = fs.renameSync;
fs.renameSync = (from, to) => {
  if (String(to).endsWith("state.json")) {
    const spared = [
      ...unfinished(from),
      ...fs.readFileSync(KILLED, { encoding: "utf8", flag: "a+" }).split("\n"),
    ];
    const done = unfinished(to).find((id) => !spared.includes(id));
    if (done) {
      fs.appendFileSync(KILLED, `${done}\n`);
      process.kill(process.pid, "SIGKILL");
    }
  }
  rename(from, to);
};
syncBuiltinESMExports();
