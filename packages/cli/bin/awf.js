#!/usr/bin/env node
// Committed, so that a package manager can link `awf` before the first build.
import module from "node:module";

module.enableCompileCache?.();
await import("../dist/main.js");
