import { library } from "../../tsup.base.ts";

export default {
  ...library([
    "src/index.ts",
    "src/internal.ts",
    "src/hosting/find-pane.ts",
    "src/backlog/index.ts",
    "src/doctor/diagnose.ts",
    "src/watchdog-thread.ts",
    "src/watchdog/thread.ts",
    "src/drilling/drill-file.ts",
    "src/resuming/call-resuming.ts",
    "src/schedules/index.ts",
    "src/starting/call-listed.ts",
    "src/service/install/install.ts",
    "src/service/do-job.ts",
    "src/service/run-service.ts",
    "src/links/question-link.ts",
    "src/loading/load-file.ts",
    "src/loading/serve-settings.ts",
    "src/notifications/sweep.ts",
  ]),
  // For an older target, esbuild drops the attribute that an import of JSON needs.
  target: "node20.19",
};
