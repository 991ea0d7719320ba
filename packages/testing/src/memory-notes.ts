import type { Json, Note, Notes } from "@awf/core";

export class MemoryNotes implements Notes {
  readonly #notes = new Map<string, { readonly json: string; readonly version: string }>();
  #writes = 0;

  async list(prefix: string): Promise<Note[]> {
    return [...this.#notes]
      .filter(([key]) => key.startsWith(prefix))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, { json, version }]) => ({ key, value: JSON.parse(json), version }));
  }

  async put(key: string, value: Json | undefined, version: string | undefined): Promise<boolean> {
    if (this.#notes.get(key)?.version !== version) return false;
    if (value === undefined) this.#notes.delete(key);
    else this.#notes.set(key, { json: JSON.stringify(value), version: `${++this.#writes}` });
    return true;
  }
}
