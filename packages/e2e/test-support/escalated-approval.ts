import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import type { ScratchProject } from "./scratch-project.ts";

const EXAMPLE = new URL("../../../examples/approval/approval.ts", import.meta.url);

export const APPROVAL_REQUEST = "Ship 2.0 on Monday?";

/**
 * Runs examples/approval with its week cut to nothing, and gives the run's ref. The run is parked,
 * with a request open to `owner` and one to `director`. It returns `{ by, approved, words }`.
 */
export async function escalatedApproval(
  project: Pick<ScratchProject, "write" | "awf">,
  id = "launch",
): Promise<string> {
  const source = await readFile(EXAMPLE, "utf8");
  expect(source).toContain('"7d"');
  await project.write({ "approval.ts": source.replace('"7d"', "new Date(0)") });
  const ran = await project.awf([
    "run",
    "approval.ts",
    "--id",
    id,
    "--",
    "--request",
    APPROVAL_REQUEST,
  ]);
  expect(ran.stderr).toContain("waits for a reply from director");
  return `approval/${id}`;
}
