import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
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
  const functions = compileFolder(`${root}/lib`, cache);
  const modules = new Map<string, Module>();

  function load(name: string): unknown {
    const known = modules.get(name);
    if (known) return known.exports;
    const run = functions[`${name}.js`];
    if (!run) throw new Error(`better-sqlite3 has no ${name}.js.`);
    const loading: Module = { exports: {} };
    modules.set(name, loading);
    run(loading, loading.exports, (specifier: string) => {
      if (specifier === "bindings") return () => addOn.exports;
      const path = join(dirname(name), specifier);
      if (specifier.startsWith(".") && `${path}.js` in functions) return load(path);
      return builtIn(specifier) ?? nodeRequireIn(`${root}/lib/${name}.js`)(specifier);
    });
    return loading.exports;
  }
  return load("index");
}

/** For what a later version may need, perhaps only once a database is opened. */
function nodeRequireIn(file: string): (specifier: string) => unknown {
  return process.getBuiltinModule("node:module").createRequire(realpathSync(file));
}

/** Each module's function, by its path. They make one script, so that they need one cache file. */
function compileFolder(folder: string, cache: CodeCache): Record<string, ModuleFunction> {
  // A recursive listing takes a millisecond longer.
  const members = ["", "methods/"]
    .flatMap((within) => readdirSync(`${folder}/${within}`).map((name) => within + name))
    .filter((file) => file.endsWith(".js"))
    .map((file) => {
      const source = readFileSync(`${folder}/${file}`, "utf8");
      return `${JSON.stringify(file)}:function(module,exports,require){${source}\n}`;
    });
  const script = Buffer.from(`({${members.join(",")}})`);
  return cache.evaluate("better-sqlite3", folder, script) as Record<string, ModuleFunction>;
}
