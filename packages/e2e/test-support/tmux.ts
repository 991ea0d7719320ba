import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { onTestFinished } from "vitest";

/** Runs `command` in a tmux server of its own. When it ends, the screen says `exited <code>`. */
export function startInTmux(
  command: string[],
  place: { dir: string; env: NodeJS.ProcessEnv },
  { columns = 100, rows = 60 } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), "awf-tmux-"));
  const server = ["-u", "-S", join(folder, "socket"), "-f", "/dev/null"];
  const binary = execFileSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).trim();
  const tmux = (...args: string[]) =>
    execFileSync(binary, [...server, ...args], { env: place.env, encoding: "utf8" });
  onTestFinished(() => {
    spawnSync(binary, [...server, "kill-server"]);
    rmSync(folder, { recursive: true, force: true });
  });

  const script = `${shellWords(command)}; echo "exited $?"; cat`;
  tmux(
    "new-session",
    "-d",
    "-x",
    `${columns}`,
    "-y",
    `${rows}`,
    "-c",
    place.dir,
    "sh",
    "-c",
    script,
  );
  return {
    /** With all that has scrolled away. */
    screen: () => tmux("capture-pane", "-p", "-J", "-S", "-"),
    visibleRows: () => tmux("capture-pane", "-p").trimEnd().split("\n"),
    /** A tmux format, such as `#{cursor_x}`. */
    describe: (format: string) => tmux("display-message", "-p", format).trim(),
    resize: (x: number, y: number) => tmux("resize-window", "-x", `${x}`, "-y", `${y}`),
    /** The terminal may have closed already. */
    hangUp: () => void spawnSync(binary, [...server, "kill-session"]),
    type: (text: string) => tmux("send-keys", "-l", "--", text),
    /** Marked as a paste, if the program has asked for that. */
    paste(text: string) {
      tmux("set-buffer", "--", text);
      tmux("paste-buffer", "-p");
    },
    /** By tmux's name for it, such as `C-c`. */
    press: (...keys: string[]) => tmux("send-keys", ...keys),
    enter(line: string) {
      tmux("send-keys", "-l", "--", line);
      tmux("send-keys", "Enter");
    },
  };
}
