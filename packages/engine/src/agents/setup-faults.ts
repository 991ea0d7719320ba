import type { Hold } from "@awf/core";
import { parks } from "@awf/core/internal";
import type { Failure } from "@awf/harness";
import type { AttemptWriter } from "../attempt/writer.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import { suspectVariables } from "./suspect-variables.ts";

export type SetupFault = Pick<Hold, "code" | "why" | "login">;

interface SetupFaultsDeps {
  readonly writer: AttemptWriter;
  /** The names of the environment variables that the run had before, and this attempt lacks. */
  readonly lacking: readonly string[];
  hold(fault: SetupFault, reason: string): void;
  interrupt(reason: string): void;
}

/**
 * Stops the attempt when a turn fails because a login, a variable or a session is missing. A later
 * attempt then takes the turn. If the code were handed the failure instead, it would go on without
 * the answer that woke the run.
 */
export class SetupFaults {
  readonly #deps: SetupFaultsDeps;
  /** The agents that have completed a turn in this attempt, and so lack no variable. */
  readonly #working = new Set<string>();

  constructor(deps: SetupFaultsDeps) {
    this.#deps = deps;
  }

  noteCompleted({ key }: LiveAgent): void {
    this.#working.add(key);
  }

  /** Call for a failure that no retry, wait or other runtime will get past. */
  stopIfAtFault(live: LiveAgent, failure: Failure, heard: boolean): void {
    const { state } = this.#deps.writer;
    const { inbox, operation } = agentIn(state, live.key);
    if (operation?.result || failure.limited) return;
    const isContinuedForInput = state.attempt > 1 && inbox.length > 0;
    const isUnattended = state.woken || state.start?.launch.detached === true;
    // A lost session always holds the run, because every `--continue` would fail in the same way.
    const lostSession = failure.sessionLost === true;
    if (!isUnattended && !isContinuedForInput && !lostSession) return;

    const fault = this.#faultOf(live, failure, heard);
    if (!fault) return;
    if (isUnattended || lostSession || parks(state))
      this.#deps.hold(fault, `held, because ${live.key} failed: ${failure.reason}`);
    else this.#deps.interrupt(`${live.key} has no login (${failure.reason}). ${fault.why}`);
  }

  /**
   * `why` leaves out the harness's error text. That text contains request ids, and the user is
   * notified of every `why` that differs from the last.
   */
  #faultOf({ key, driver }: LiveAgent, failure: Failure, heard: boolean): SetupFault | undefined {
    const { lacking, writer } = this.#deps;
    const { harness, placement } = driver.runtime;
    // awf did not start the calling session, so it never had this process's variables.
    if (placement === "caller") return undefined;
    const { login, missingVariable, retryable, reason, sessionLost } = failure;
    if (missingVariable !== undefined) {
      return {
        code: "environment",
        why: `${harness} needs the variable ${missingVariable}, which this run lacks. Set it in your shell and retry the run. Put it in the project's .env for later runs.`,
      };
    }
    const suspected = writer.state.woken && !this.#working.has(key) ? lacking : [];
    const { likely, possible } = suspectVariables(suspected, harness, reason);
    const neverStarted = !heard && !retryable && login === undefined && !sessionLost;
    const blamed = likely.length > 0 || !neverStarted ? likely : possible;
    if (blamed.length > 0) {
      const them = blamed.length === 1 ? "it" : "them";
      const orLogIn = login === undefined ? "" : ` Or log in with \`${login}\`.`;
      return {
        code: "environment",
        why: `${harness} failed, and the run was woken without ${blamed.join(", ")}, which it had before. Set ${them} in your shell or in the project's .env.${orLogIn}`,
        ...(login !== undefined && { login }),
      };
    }
    if (sessionLost) {
      return {
        code: "session",
        why: `${harness} no longer has the session of ${key}. Retry the run to go on in a new session, which is told the conversation from the record.`,
      };
    }
    if (login === undefined) return undefined;
    const also =
      possible.length > 0 ? ` The run was also woken without ${possible.join(", ")}.` : "";
    return {
      code: "login",
      why: `${harness} is not logged in. Run \`${login}\`, or set its key in the shell where you retry the run.${also}`,
      login,
    };
  }
}
