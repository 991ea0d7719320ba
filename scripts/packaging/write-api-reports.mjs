// Rewrites `docs/api` from the build.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiReports, REPORTS } from "./api-reports.mjs";

const reports = apiReports();
rmSync(REPORTS, { recursive: true, force: true });
mkdirSync(REPORTS);
for (const [name, report] of reports) writeFileSync(join(REPORTS, name), report);
console.log(`Wrote ${reports.size} reports to docs/api.`);
