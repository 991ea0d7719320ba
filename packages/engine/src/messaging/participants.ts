import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@awf/core";
import type { Participant, ParticipantSpec } from "@awf/workflow";
import { LASTING } from "../assumptions/gate.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { isObject } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { toJson } from "../schemas/to-json.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Grants } from "./grants.ts";

interface ParticipantsDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly grants: Pick<Grants, "admit">;
}

interface Connected {
  readonly handle: Participant;
  readonly labels: JsonObject;
  readonly batch: number;
  /**
   * The branch that last connected or released the participant. Rewinding that branch frees the
   * key.
   */
  branch: Branch;
  readonly recorded: Promise<unknown>;
}

/** The participants that the code has connected in this attempt. */
export class Participants {
  readonly #deps: ParticipantsDeps;
  readonly #connected = new Map<string, Connected>();

  constructor(deps: ParticipantsDeps) {
    this.#deps = deps;
  }

  /** The same key gives the same participant again, as it would after a wake. */
  async connect(spec: ParticipantSpec): Promise<Participant> {
    checkOptions("wf.participants.connect", spec, ["key", "labels"]);
    const { writer, runScope } = this.#deps;
    const { key } = spec;
    const labels = toJson(spec.labels ?? {}, `The labels of ${key}`, "allowed");
    if (!isObject(labels)) {
      throw misuse(`The labels of ${key} must be an object.`);
    }
    const earlier = this.#connected.get(key);
    const { batches: batch, participants } = writer.state;
    const same = earlier && isDeepStrictEqual(earlier.labels, labels);
    const released = participants.get(key)?.released;
    // A wake between two passes of an event loop would forget the earlier participant. To behave
    // the same with or without a wake, every new pass may use the key again.
    if (earlier?.batch === batch && !earlier.branch.isRewound && (!same || released)) {
      const state = released ? "has been released" : "is connected with other labels";
      throw misuse(
        `The key "${key}" belongs to a participant of this run, which ${state}. Choose another.`,
      );
    }
    const handle = earlier?.handle ?? this.#createHandle(key);
    // Children that start together all connect before the first one's entry is written.
    const recorded =
      same && !released
        ? earlier.recorded
        : writer.submitOrThrow({ type: "connect", participant: key, labels: labels as JsonObject });
    const { branch } = runScope.innermost();
    this.#connected.set(key, { handle, labels: labels as JsonObject, batch, branch, recorded });
    await recorded;
    return handle;
  }

  #createHandle(key: string): Participant {
    const { writer, replay, runScope, grants } = this.#deps;
    const participant: Participant = {
      key,
      post(text) {
        const inner = runScope.innermost();
        return inner.call(async () => {
          if (typeof text !== "string" || text.trim() === "")
            throw misuse(`${key}.post takes text that is not blank.`);
          await replay.durable(
            inner,
            { kind: "post", name: key, fingerprint: text, reach: LASTING },
            {
              restore: () => ({ value: undefined }),
              async work(step) {
                await writer.submitOrThrow({ type: "post", step, participant: key, text });
              },
            },
          );
        });
      },
      release: (reason = "released by the workflow") =>
        runScope.cleanUp(({ branch }) => {
          const connected = this.#connected.get(key);
          if (connected) connected.branch = branch;
          return replay.dismiss(branch, {
            type: "release",
            participant: key,
            reason: String(reason),
          });
        }),
    };
    grants.admit(participant, key);
    return participant;
  }
}
