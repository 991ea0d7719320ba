import { createProcessOwner } from "../index.ts";

// Stands in for awf: runs the command it is given, and passes its output on.
const [token = "", channel = "", command = "", ...args] = process.argv.slice(2);
const owner = createProcessOwner({ token, cleanUp: [channel] });
const child = owner.spawner({ cwd: ".", env: { PATH: process.env.PATH } })(command, args);
for await (const line of child.lines) console.log(line);
