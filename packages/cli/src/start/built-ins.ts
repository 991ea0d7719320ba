/** Slow to load, and imported by far more commands than use them. */
const LAZY =
  /^(node:)?(assert|child_process|crypto|fs\/promises|http2?|module|net|os|perf_hooks|readline|stream\/.*|tty|v8|worker_threads)$/;

/** Node's built-in module of this name, if there is one. A slow module loads at its first use. */
export function builtIn(name: string): unknown {
  if (!LAZY.test(name)) return process.getBuiltinModule(name);
  let loaded: object | undefined;
  const real = (): object => (loaded ??= Object(process.getBuiltinModule(name)));
  // The target is a function, because `assert` is callable. An arrow has no `prototype` for the
  // proxy to report.
  return new Proxy(() => undefined, {
    get(_, key) {
      // Bundlers ask this of everything that they import.
      if (key === "__esModule") return undefined;
      // `node:module` would bring the ES module loader with it.
      return Reflect.get(key === "createRequire" ? module.constructor : real(), key);
    },
    set: (_, key, value) => Reflect.set(real(), key, value),
    has: (_, key) => key in real(),
    apply: (_, self, args) => Reflect.apply(real() as () => unknown, self, args),
    ownKeys: () => Reflect.ownKeys(real()),
    getOwnPropertyDescriptor(_, key) {
      const found = Reflect.getOwnPropertyDescriptor(real(), key);
      return found && { ...found, configurable: true };
    },
  });
}
