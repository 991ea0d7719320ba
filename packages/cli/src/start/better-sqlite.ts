import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtIn } from "./built-ins.ts";
import type { CodeCache } from "./code-cache.ts";

const ADD_ON = "build/Release/better_sqlite3.node";

interface Module {
  exports: unknown;
}

type ModuleFunction = (module: Module, exports: unknown, require: unknown) => void;

/**
 * Loads the installed better-sqlite3 by hand. Node's `require`, and the package's search for its
 * native add-on, would take a fifth of `awf reply`'s time. The package cannot be bundled, since its
 * JavaScript must match the installed add-on.
 */
export function loadBetterSqlite(cache: CodeCache): unknown {
  const root = module.paths
    .map((folder) => `${folder}/better-sqlite3`)
    .find((folder) => existsSync(folder));
  try {
    if (root !== undefined) return loadFrom(root, cache);
  } catch {
    // It has another layout, or is not built. Node will find it, or say why not.
  }
  return require("better-sqlite3");
}

function loadFrom(root: string, cache: CodeCache): unknown {
  const addOn: Module = { exports: {} };
  process.dlopen(addOn, `${root}/${ADD_ON}`);
  const modules = new Map<string, Module>();

  function load(name: string): unknown {
    const known = modules.get(name);
    if (known) return known.exports;
    const path = `${root}/lib/${name}.js`;
    const source = `(function(module,exports,require){${readFileSync(path, "utf8")}\n})`;
    const key = `better-sqlite3-${name.replaceAll("/", "-")}`;
    const run = cache.evaluate(key, path, Buffer.from(source)) as ModuleFunction;
    const loading: Module = { exports: {} };
    modules.set(name, loading);
    run(loading, loading.exports, (specifier: string) => {
      if (specifier === "bindings") return () => addOn.exports;
      if (specifier.startsWith(".")) return load(join(dirname(name), specifier));
      return builtIn(specifier) ?? require(specifier);
    });
    return loading.exports;
  }

  return load("index");
}
