#!/usr/bin/env node
// Committed, so that a package manager can link `awf` before the first build.
// A checkout that has not been built since the loader was added has only ES modules.
if (require("node:fs").existsSync(`${__dirname}/../dist/start.js`))
  require("../dist/start.js").startCommand();
else import("../dist/main.js");
