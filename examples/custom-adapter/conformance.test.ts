import { describeConformance } from "@awf/harness/conformance";
import { codexExec } from "./codex-exec.ts";
import { setUp } from "./test-support/codex-home.ts";

describeConformance(codexExec, { setUp, processPerTurn: true });
