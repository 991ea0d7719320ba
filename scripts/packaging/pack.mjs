// Packs every package into `.cache/tarballs`, and says how to install them.
import { join } from "node:path";
import { ROOT } from "./packages.mjs";
import { pack } from "./tarballs.mjs";

const folder = join(ROOT, ".cache", "tarballs");
await pack(folder);
const at = /^[\w/.-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`;
console.log(`Packed. In your project, install with npm:

  npm install ${at}/*.tgz

or with pnpm, which needs the overrides in this file (merge it, if you have one already):

  cp -n ${at}/pnpm-workspace.yaml .
  pnpm add ${at}/*.tgz

The rest, such as the sandbox, are in ${at}/extras, to be added in the same way.`);
