import { library } from "../../tsup.base.ts";

// The two builds run side by side, so the one that cleans spares the other's output.
export default [
  { ...library(["src/index.ts"]), clean: ["!wfa.cjs"] },
  // CommonJS, since starting Node's ES module loader would cost more than the rest of a call.
  { ...library([]), entry: { wfa: "src/bin.ts" }, format: "cjs", clean: false },
];
