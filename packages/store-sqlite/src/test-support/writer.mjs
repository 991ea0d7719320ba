// Opens the built store in argv[2] once its input ends, then adds to one shared run.
import { text } from "node:stream/consumers";
import { RunRecord } from "@awf/core";
import { openStore } from "@awf/store-sqlite";

const [root, name] = process.argv.slice(2);
console.log("ready");
await text(process.stdin);
const store = await openStore(root, { create: true });
const run = new RunRecord(store, "w/shared", Date.now);
await run.submit({ type: "start-attempt", launch: { file: "/w.ts", cwd: "/", args: null } });
for (let n = 0; n < 5; n++) await run.submit({ type: "log", attempt: 1, message: `${name}.${n}` });
console.log(store.id);
await store.close();
