import type { SandboxSpec } from "@awf/core";
import { checkOptionNames, misuse } from "../schemas/misuse.ts";

const EXAMPLES: Record<keyof SandboxSpec, string> = {
  read: '["~/notes"]',
  write: '["."]',
  network: '["registry.npmjs.org"]',
};
const LABEL = "[a-z\\d_][a-z\\d_-]*";
const HOST = `localhost|(?:\\*\\.)?${LABEL}(?:\\.${LABEL})+|\\[[\\da-f:.]+\\]`;
const DOMAIN = new RegExp(`^(?:${HOST})(?::([1-9]\\d{0,4}))?$`, "i");

/** Throws unless `given` is a valid sandbox spec. `what` is the subject of the error message. */
export function checkSandbox(what: string, given: unknown): asserts given is SandboxSpec {
  checkOptionNames(what, Array.isArray(given) ? undefined : given, Object.keys(EXAMPLES));
  for (const [name, example] of Object.entries(EXAMPLES)) {
    const list = (given as Record<string, unknown>)[name];
    if (list === undefined) continue;
    if (!Array.isArray(list) || !list.every((entry) => typeof entry === "string" && entry !== ""))
      throw misuse(`${what} needs \`${name}\` as a list, such as ${example}.`);
  }
  for (const entry of (given as SandboxSpec).network ?? []) {
    const match = DOMAIN.exec(entry);
    if (match && Number(match[1] ?? 0) < 65_536) continue;
    throw misuse(
      `${what} has ${JSON.stringify(entry)} in \`network\`. Write a host alone, as in "example.com", "*.example.com" or "127.0.0.1:8080".`,
    );
  }
}
