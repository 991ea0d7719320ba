import type { ModelRequest } from "@awf/scripted-model";

/** Shell commands, by what each of them does. */
export type Acts = Readonly<Record<string, string>>;

/** One script that tries each act, and prints whether it worked. */
export function trying(acts: Acts): string {
  return Object.entries(acts)
    .map(
      ([name, act]) =>
        `if (${act}) >/dev/null 2>&1; then echo "${name}: works"; else echo "${name}: fails"; fi`,
    )
    .join("\n");
}

/** What a script from `trying` printed, or what its model was shown of that. */
export function outcomes(output: string | ModelRequest | undefined): Record<string, string> {
  const text = typeof output === "string" ? output : (output?.toolResults.join("\n") ?? "");
  const found = text.replaceAll("\\n", "\n").matchAll(/([\w./-][\w ./-]*): (works|fails)/g);
  return Object.fromEntries([...found].map(([, name, outcome]) => [name, outcome]));
}

export function all(acts: Acts, outcome: "works" | "fails"): Record<string, string> {
  return Object.fromEntries(Object.keys(acts).map((name) => [name, outcome]));
}
