import { GUESS, LASTING, playNight } from "./assumptions/night.ts";
import { converse } from "./conversation.ts";
import { randomFrom } from "./random.ts";
import { withRareEntries } from "./rare-entries.ts";
import { playSeed } from "./replay/play-seed.ts";

/** The entries of runs that the engine has made, as they are and with rarer entries mixed in. */
export async function variedRuns() {
  const runs = [];
  for (let seed = 0; seed < 8; seed++)
    runs.push(await playSeed(seed), await converse(seed), await night(seed));
  return runs.flatMap(({ entries }, seed) => [entries, withRareEntries(entries, randomFrom(seed))]);
}

function night(seed) {
  const random = randomFrom(seed);
  const ticket = (n) => ({
    key: `t${n}`,
    acts: ["review", "ask x", "undoable", random.pick(LASTING), "ask y", random.pick(LASTING.slice(0, 5))],
    minutes: random.pick([0, 25]),
    throws: random.chance(0.25),
  });
  const shape = ["items", "stages", "run"][seed % 3];
  let kills = 2;
  return playNight(
    { shape, tickets: random.times(1, 2, ticket), concurrency: 2, delay: 0, park: seed % 2 === 0 },
    {
      decide: () => ({ text: random.pick([GUESS, "no"]), after: random.pick(["5m", "1h"]) }),
      dies: () => random.chance(0.02) && kills-- > 0,
      downtime: 0,
    },
  );
}
