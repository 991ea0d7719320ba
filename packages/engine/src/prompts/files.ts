/** A task's prompt, with the files that come with it. */
export function withFiles(prompt: string, paths: readonly string[]): string {
  if (paths.length === 0) return prompt;
  return `${prompt}\n\nAttached files:\n${paths.map((path) => `- ${JSON.stringify(path)}`).join("\n")}`;
}
