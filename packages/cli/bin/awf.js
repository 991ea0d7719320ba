#!/usr/bin/env node
// Committed, so that a package manager can link `awf` before the first build.
require("../dist/start.js").startCommand();
