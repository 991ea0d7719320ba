import { join } from "node:path";
import type { ServiceCommand, ServiceManager } from "./service-manager.ts";

export function systemd(name: string, configFolder: string): ServiceManager {
  const unit = `${name}.service`;
  const systemctl = (...words: string[]) => ["systemctl", "--user", ...words];
  return {
    file: join(configFolder, "systemd", "user", unit),
    text,
    stop: [systemctl("disable", "--now", unit)],
    start: [systemctl("daemon-reload"), systemctl("enable", "--now", unit)],
    advice: "To have it run while you are logged out, run `loginctl enable-linger` once.",
  };
}

function text({ words: [program = "", ...args], env }: ServiceCommand): string {
  // Variables are expanded in the arguments, but not in the program's path.
  const command = [program, ...args.map((word) => word.replaceAll("$", "$$$$"))];
  return [
    "[Unit]",
    "Description=awf: wakes runs, starts schedules and sends notifications",
    "",
    "[Service]",
    `ExecStart=${command.map(quoted).join(" ")}`,
    ...Object.entries(env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    "Restart=on-failure",
    "RestartSec=5",
    "# The runs that it has woken go on when it stops.",
    "KillMode=process",
    "",
    "[Install]",
    "WantedBy=default.target",
    "",
  ].join("\n");
}

/** systemd reads C escapes between quotes, as JSON writes them, and takes `%` for a specifier. */
function quoted(word: string): string {
  return JSON.stringify(word).replaceAll("%", "%%");
}
