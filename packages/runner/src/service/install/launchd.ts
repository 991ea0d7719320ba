import { join } from "node:path";
import { escapeMarkup } from "../../markup.ts";
import type { ServiceCommand, ServiceManager } from "./service-manager.ts";

export function launchd(name: string, userHome: string, uid: number): ServiceManager {
  const label = `local.${name}`;
  const file = join(userHome, "Library", "LaunchAgents", `${label}.plist`);
  return {
    file,
    text: (command) => text(label, command),
    stop: [["launchctl", "bootout", `gui/${uid}/${label}`]],
    start: [["launchctl", "bootstrap", `gui/${uid}`, file]],
  };
}

function text(label: string, { words, env, logFile }: ServiceCommand): string {
  const variables = Object.entries(env).map(([name, value]) => `    ${key(name)}${string(value)}`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0">',
    "<dict>",
    `  ${key("Label")}${string(label)}`,
    `  ${key("ProgramArguments")}`,
    "  <array>",
    ...words.map((word) => `    ${string(word)}`),
    "  </array>",
    `  ${key("EnvironmentVariables")}`,
    "  <dict>",
    ...variables,
    "  </dict>",
    `  ${key("RunAtLoad")}<true/>`,
    `  ${key("KeepAlive")}<dict>${key("SuccessfulExit")}<false/></dict>`,
    `  ${key("AbandonProcessGroup")}<true/>`,
    `  ${key("StandardOutPath")}${string(logFile)}`,
    `  ${key("StandardErrorPath")}${string(logFile)}`,
    "</dict>",
    "</plist>",
    "",
  ].join("\n");
}

function key(name: string): string {
  return `<key>${escapeMarkup(name)}</key>`;
}

function string(value: string): string {
  return `<string>${escapeMarkup(value)}</string>`;
}
