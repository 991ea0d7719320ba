// Opens a shell in which the real codex talks to a scripted model, and needs no login.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prepareCodexHome, say, shell, startScriptedModel } from "@awf/scripted-model";

const model = await startScriptedModel(({ conversation, step }) => {
  if (step > 0) return say("That is all for this turn.");
  // The owner's answer starts the second turn.
  const turn = conversation.filter(({ kind }) => kind === "prompt").length;
  if (turn > 1) return shell("wfa result --headline 'Version 2.0 ships soon!'");
  return shell("wfa send --await-reply owner 'Which day does 2.0 ship?'");
});

const scratch = await mkdtemp(join(tmpdir(), "awf-scripted-"));
try {
  const { PATH, TERM, LANG } = process.env;
  // codex will not set up its helper programs in a home that is inside its temporary folder.
  const TMPDIR = join(scratch, "tmp");
  await mkdir(TMPDIR);
  const codex = await prepareCodexHome(join(scratch, "home"), model);
  const env = { ...codex, PATH, TERM, LANG, TMPDIR, PS1: "scripted$ " };
  const [code] = await once(spawn("sh", { env, stdio: "inherit" }), "close");
  process.exitCode = code ?? 1;
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  await model.close();
}
