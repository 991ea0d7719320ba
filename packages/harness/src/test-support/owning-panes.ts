import { createPaneOwner } from "../index.ts";

// Stands in for awf: runs the command it is given in a pane, and stays or keeps it and exits.
const [socket = "", fate = "", command = "", ...args] = process.argv.slice(2);
const env = { PATH: process.env.PATH };
const owner = createPaneOwner({ token: socket, socket, env });
await owner.starter({ name: "agent", cwd: ".", env })(command, args);
if (fate === "keep") await owner.keepAll().then(owner.endAll);
