/** Not `null`, and not an array. */
export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a process can be given `value`: its arguments and variables cannot hold a NUL. */
export function isProcessText(value: unknown): value is string {
  return typeof value === "string" && !value.includes("\0");
}

export function isFilledProcessText(value: unknown): value is string {
  return isProcessText(value) && value.trim() !== "";
}

/** Whether `value` is a line for the shell, or a program followed by its arguments. */
export function isCommand(value: unknown): boolean {
  const [program, ...args]: unknown[] = Array.isArray(value) ? value : [value];
  return isFilledProcessText(program) && args.every(isProcessText);
}
