import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { AWF_BIN } from "../test-support/awf-process.ts";
import { scratchProject } from "../test-support/index.ts";

const FILES = {
  "node_modules/better-sqlite3/package.json": `{ "main": "lib/index.js" }`,
  "node_modules/better-sqlite3/build/Release/.keep": "",
  "node_modules/better-sqlite3/lib/methods/.keep": "",
  "node_modules/better-sqlite3/lib/index.js": `module.exports = () => require("./new/folder");`,
  "node_modules/better-sqlite3/lib/new/folder.js": `module.exports = "found";`,
  "dist/main.js": `({ "main.js": (_, require) => console.log(require("better-sqlite3")()) })`,
};

const cli = dirname(dirname(AWF_BIN));
const ADD_ON = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";

test.for([
  ["has its add-on in the usual place", true],
  ["has its add-on elsewhere", false],
])("a better-sqlite3 with other folders loads, if it %s", async ([, hasAddOn]) => {
  const { dir, home } = await scratchProject(FILES);
  for (const path of ["bin", "dist/package.json", "dist/start.js", ...(hasAddOn ? [ADD_ON] : [])])
    fs.cpSync(join(cli, path), join(dir, path), { recursive: true });
  const options = { env: { AWF_HOME: home }, extendEnv: false };
  const { stdout } = await execa(process.execPath, [join(dir, "bin/awf.js")], options);
  expect(stdout).toBe("found");
});
