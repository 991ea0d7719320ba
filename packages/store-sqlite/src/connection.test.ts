import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "./connect.ts";

it("does not acknowledge a write to a record that was deleted while it was made", async () => {
  const folder = mkdtempSync(join(tmpdir(), "awf-connection-"));
  const { connection } = connect(join(folder, "record.db"), { create: true });
  onTestFinished(() => connection.close());
  const writing = connection.transaction("write", () => rmSync(folder, { recursive: true }));
  await expect(writing).rejects.toMatchObject({ code: "unreachable" });
});
