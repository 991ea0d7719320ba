// The far end of `call`.
import { pathToFileURL } from "node:url";

// By `exit`, so that what this process started is stopped.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const [file = "", name = "", args = "[]"] = process.argv.slice(2);
const result = await (await import(pathToFileURL(file).href))[name](...JSON.parse(args));
if (process.send) await new Promise((resolve) => process.send?.({ result }, resolve));
process.exit(0);
