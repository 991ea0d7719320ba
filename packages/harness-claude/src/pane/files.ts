import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { asNumber, followLines, type JsonObject, readJsonFile } from "@awf/harness";
import { namesIn } from "@awf/harness/internal";

const SEARCH_MS = 1000;

/**
 * Follows the files that claude writes about one session, starting from the path of its session
 * file.
 */
export class SessionFiles {
  readonly id: string;
  readonly #own: (path: string) => string[];
  readonly #subagents = new Map<string, () => string[]>();
  readonly #statusFolder: string;
  readonly #since: number;
  #path: string;
  #searchedAt = 0;
  #statusFile: string | undefined;

  /** Skips what the files already hold. `since` is a time before this claude process started. */
  constructor(id: string, path: string, since: number) {
    this.id = id;
    this.#path = path;
    this.#own = followLines(this.#locate(), "end");
    this.#statusFolder = join(path, "../../../sessions");
    this.#since = since;
    this.#findSubagents("end");
  }

  newLines(): string[] {
    // Read the main file first. If it shows the turn's end, the subagents' files are then complete
    // too.
    const own = this.#own(this.#locate());
    this.#findSubagents("start");
    return [...[...this.#subagents.values()].flatMap((read) => read()), ...own];
  }

  /**
   * Reads `idle`, `busy` or `waiting` from the file by which claude's processes find each other.
   */
  status(): { readonly is: unknown; readonly since: number } {
    // A process that was killed leaves its file behind.
    const isOurs = (record: JsonObject | undefined) =>
      record?.sessionId === this.id && (asNumber(record.startedAt) ?? 0) >= this.#since;
    this.#statusFile ??= filesIn(this.#statusFolder, ".json").find((file) =>
      isOurs(readJsonFile(file)),
    );
    const record = this.#statusFile === undefined ? undefined : readJsonFile(this.#statusFile);
    return { is: record?.status, since: asNumber(record?.statusUpdatedAt) ?? 0 };
  }

  /** The file is under another project's folder if the session began there, or has moved there. */
  #locate(): string {
    if (existsSync(this.#path) || Date.now() - this.#searchedAt < SEARCH_MS) return this.#path;
    this.#searchedAt = Date.now();
    const projects = filesIn(join(this.#path, "../.."), "");
    const found = projects.map((project) => join(project, `${this.id}.jsonl`)).find(existsSync);
    this.#path = found ?? this.#path;
    return this.#path;
  }

  #findSubagents(from: "start" | "end"): void {
    const subagents = join(this.#path, "..", this.id, "subagents");
    const folders = [subagents, ...filesIn(join(subagents, "workflows"), "")];
    for (const file of folders.flatMap((folder) => filesIn(folder, ".jsonl"))) {
      const name = join(basename(dirname(file)), basename(file));
      if (!this.#subagents.has(name)) this.#subagents.set(name, followLines(file, from));
    }
  }
}

function filesIn(folder: string, ending: string): string[] {
  return namesIn(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
}
