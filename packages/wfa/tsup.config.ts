import { licenceFile } from "../../scripts/bundled-licences.ts";
import { library } from "../../tsup.base.ts";

// The two builds run side by side, so the one that cleans spares the other's output.
export default [
  { ...library(["src/index.ts"]), clean: ["!wfa.cjs", "!THIRD-PARTY-NOTICES.txt"] },
  // One file, since a sandboxed agent may read nothing else of awf's. It is CommonJS, since
  // starting Node's ES module loader would cost more than the rest of a call.
  {
    ...library([]),
    entry: { wfa: "src/bin.ts" },
    format: "cjs",
    clean: false,
    noExternal: [/./],
    esbuildPlugins: [licenceFile],
    esbuildOptions(options: { conditions?: string[] }) {
      options.conditions = ["@awf/source"];
    },
  },
];
