import { signal } from "@preact/signals";
import { get } from "./api.ts";

/** The folder whose record is served. */
export const project = signal<{ readonly name: string; readonly dir: string } | undefined>();

export async function loadProject(): Promise<void> {
  project.value = await get("project", {});
}
