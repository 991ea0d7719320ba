// Spares each worker a run of webpack as it starts. A bundle fits only the version of the SDK that
// made it, which is why package.json pins that.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";

const inDist = (name) => fileURLToPath(new URL(`dist/${name}`, import.meta.url));
const { code } = await bundleWorkflowCode({
  workflowsPath: inDist("workflow.js"),
  logger: new DefaultLogger("ERROR"),
});
writeFileSync(inDist("workflow-bundle.js"), code);
