import { writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { useConfigLoader } from "@awf/client/config-loader";
import { openRecord } from "@awf/client/coordinator";
import { type Ending, RunRecord } from "@awf/core";
import { sweepOwnChildren } from "@awf/harness/internal";
import { exitCodeFor } from "../hosting/exit-code.ts";
import { savingOutput } from "../hosting/saving-output.ts";
import { informService, leaveNotifications } from "../hosting/service-link.ts";
import { endingOn } from "../hosting/signal-endings.ts";
import { EXIT_HOOK, type ForcedExit, type Watched } from "./shared.ts";

/** The time limit of each step of the exit, since the record or a process may not respond. */
const STEP_LIMIT_MS = 4000;
const BLOCKED = "while its code blocked the process";

type Unfinished = Exclude<Ending, { outcome: "completed" }>;

/** An attempt whose thread is blocked, as the watchdog's thread sees it through the record. */
export class BlockedAttempt {
  readonly #watched: Watched;
  #record: RunRecord | undefined;
  #reading: Promise<void> | undefined;

  constructor(watched: Watched) {
    this.#watched = watched;
    useConfigLoader(async (file) => {
      const { loadFile } = await import("../loading/load-file.ts");
      return loadFile("configuration", file, {
        base: process.cwd(),
        home: watched.home,
        warn() {},
      });
    });
  }

  /**
   * How the attempt should end, if it should. Each call also starts a read of the record, for the
   * next call.
   */
  dueEnding(signal: NodeJS.Signals | undefined): Unfinished | undefined {
    void this.#read();
    const { cancelRequested, start } = this.#own?.state ?? {};
    if (cancelRequested) return { outcome: "cancelled", reason: "cancelled by `awf cancel`" };
    if (signal) return endingOn(signal);
    const late = start?.deadline !== undefined && start.deadline <= Date.now();
    return late ? { outcome: "timed-out", reason: "the run timed out" } : undefined;
  }

  /** Records the ending, unless the attempt has one, and ends the whole process. */
  async end(due: Unfinished, signal: NodeJS.Signals | undefined): Promise<void> {
    await withTimeLimit(this.#recordEnding(due));
    const ending = this.#own?.state.ending;
    if (ending) await withTimeLimit(this.#informServiceAndTargets());
    await withTimeLimit(exitFromMainThread({ ending, code: exitCodeFor(ending ?? due, signal) }));
    // The main thread obeys only once it is back in JavaScript, and `execSync` waits for its child.
    void sweepOwnChildren();
    await setTimeout(STEP_LIMIT_MS);
    try {
      writeSync(2, `awf: ${this.#watched.ref} ${due.outcome}: ${due.reason}, ${BLOCKED}\n`);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }

  /** The record, while this process has the run's latest attempt. */
  get #own(): RunRecord | undefined {
    const token = this.#record?.state.start?.process?.token;
    return token === this.#watched.token ? this.#record : undefined;
  }

  #read(): Promise<void> {
    this.#reading ??= this.#catchUp()
      // A signal must still end the process, so a record that cannot be read is only tried again.
      .catch(() => setTimeout(STEP_LIMIT_MS))
      .finally(() => {
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #catchUp(): Promise<void> {
    const { runRoot, ref } = this.#watched;
    this.#record ??= new RunRecord(
      savingOutput(await openRecord(runRoot), join(runRoot, ref), () => this.#record?.state),
      ref,
      Date.now,
    );
    await this.#record.catchUp();
  }

  async #recordEnding({ outcome, reason }: Unfinished): Promise<void> {
    await this.#read();
    const record = this.#own;
    if (!record || record.state.ending) return;
    const { attempt, stage } = record.state;
    const ending = { outcome, reason: `${reason}, ${BLOCKED}`, stage };
    await record.submit({ type: "end-attempt", attempt, ending });
  }

  async #informServiceAndTargets(): Promise<void> {
    const { runRoot, notifies } = this.#watched;
    const state = this.#own?.state;
    if (!state?.start) return;
    await informService({ runRoot, warn() {} }, state);
    if (notifies) await leaveNotifications(runRoot, state.start.launch);
  }
}

/** Only the main thread can exit with a code, and only the inspector can interrupt it. */
async function exitFromMainThread(words: ForcedExit): Promise<void> {
  const { Session } = await import("node:inspector");
  const session = new Session();
  session.connectToMainThread();
  const expression = `globalThis[Symbol.for("${EXIT_HOOK}")](${JSON.stringify(words)})`;
  session.post("Runtime.evaluate", { expression });
  session.disconnect();
}

function withTimeLimit(work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work.catch(() => undefined), setTimeout(STEP_LIMIT_MS)]);
}
