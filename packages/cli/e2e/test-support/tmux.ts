import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { shellWord } from "./harnesses.ts";

/** Runs `command` in a tmux server of its own. When it ends, the screen says `exited <code>`. */
export function startInTmux(command: string[], place: { dir: string; env: NodeJS.ProcessEnv }) {
  const folder = mkdtempSync(join(tmpdir(), "awf-tmux-"));
  const server = ["-u", "-S", join(folder, "socket"), "-f", "/dev/null"];
  const binary = execFileSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).trim();
  const tmux = (...args: string[]) =>
    execFileSync(binary, [...server, ...args], { env: place.env, encoding: "utf8" });
  onTestFinished(() => {
    spawnSync(binary, [...server, "kill-server"]);
    rmSync(folder, { recursive: true, force: true });
  });

  const script = `${command.map(shellWord).join(" ")}; echo "exited $?"; cat`;
  tmux("new-session", "-d", "-x", "100", "-y", "60", "-c", place.dir, "sh", "-c", script);
  return {
    screen: () => tmux("capture-pane", "-p", "-J", "-S", "-"),
    /** By tmux's name for it, such as `C-c`. */
    press: (key: string) => tmux("send-keys", key),
    enter(line: string) {
      tmux("send-keys", "-l", "--", line);
      tmux("send-keys", "Enter");
    },
  };
}
