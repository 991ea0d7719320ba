import { awfHome, openRecord } from "@awf/client/coordinator";
import type { PreviewHandover } from "@awf/client/internal";
import { parseRunRef } from "@awf/core";
import { systemClock } from "@awf/engine";
import {
  previewRewind,
  previewUpgrade,
  type RewindPreview,
  type UpgradePreview,
  upgradeRun,
} from "@awf/engine/internal";
import { admitRecorded } from "../hosting/workflow-process.ts";
import { loadConfig } from "../loading/load-config.ts";
import type { Warn } from "../loading/load-file.ts";

/** Replays a workflow's code against a run's record, in this process. */
export async function runPreview(
  request: PreviewHandover,
  warn: Warn,
): Promise<RewindPreview | UpgradePreview> {
  const { ref, launch, runRoot } = request;
  const { workflow: name, id } = parseRunRef(ref);
  const loading = { base: launch.cwd, home: awfHome(), warn };
  const { workflow } = await admitRecorded(launch.file, name, loading);
  await loadConfig(launch.cwd, loading);
  const store = await openRecord(runRoot);
  try {
    const options = { workflow, id, launch, store, clock: systemClock };
    if (request.task === "rewind") return await previewRewind(options, request.asked);
    return await (request.dryRun ? previewUpgrade : upgradeRun)(options);
  } finally {
    await store.close();
  }
}
