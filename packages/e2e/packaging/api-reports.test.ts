import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiReports, REPORTS } from "../../../scripts/packaging/api-reports.mjs";

const ADVICE =
  "The public API has changed. If that is meant, run `npm run api` and add a changeset";

test("the checked-in reports show every package's public API", () => {
  const reports = apiReports();
  expect(readdirSync(REPORTS).sort(), ADVICE).toEqual([...reports.keys()].sort());
  for (const [name, report] of reports) {
    expect.soft(report, `${ADVICE} (${name})`).toBe(readFileSync(join(REPORTS, name), "utf8"));
  }
});
