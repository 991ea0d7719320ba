import { isDeepStrictEqual } from "node:util";
import { whenAwaited } from "../scripts/when-awaited.ts";
import { withRealGlobals } from "./simulated-globals.ts";

type Command = (...given: never[]) => Promise<unknown>;
type Commands = Readonly<Record<string, Command>>;
type Script<Given> = (commands: Given) => unknown;

/** One command that a script gave, such as a `send`. */
interface RecordedCommand {
  readonly name: string;
  readonly given: never[];
  awaited?: true;
  heard?: { readonly value: unknown };
}

/** What one call of a script did. */
interface Recording {
  readonly issued: readonly RecordedCommand[];
  /** Returns or throws as the script did. */
  end(): unknown;
}

/**
 * Records what each call of a script did in the first pass, and repeats that in later passes. This
 * is needed because a script may count its calls. A later call still runs, for the files that it
 * writes. But it gives the recorded commands and result, unless it has received a different reply.
 */
export class ScriptRecordings {
  /** `undefined` for a key that was used twice, and so identifies neither call. */
  readonly #recordings = new Map<string, Recording | undefined>();

  async record<Given extends Commands>(
    key: string,
    commands: Given,
    script: Script<Given>,
  ): Promise<unknown> {
    const issued: RecordedCommand[] = [];
    const noted = eachOf(commands, (name, given, perform) => {
      const recorded: RecordedCommand = { name, given };
      issued.push(recorded);
      return tapped(
        perform(),
        (value) => Object.assign(recorded, { heard: { value } }),
        () => Object.assign(recorded, { awaited: true }),
      );
    });
    const end = await endOf(script, noted);
    this.#recordings.set(key, this.#recordings.has(key) ? undefined : { issued: [...issued], end });
    return end();
  }

  async repeat<Given extends Commands>(
    key: string,
    commands: Given,
    script: Script<Given>,
  ): Promise<unknown> {
    const recording = this.#recordings.get(key);
    if (!recording) return (await endOf(script, commands))();

    const left = [...recording.issued];
    let state: "following" | "on its own" | "strayed" = "following";
    const end = await new Promise<Recording["end"] | undefined>((resolve) => {
      const checked = eachOf(commands, (name, given, perform) => {
        if (state === "on its own") return perform();
        const [recorded] = left;
        if (
          state === "following" &&
          recorded?.name === name &&
          isDeepStrictEqual(recorded.given, given)
        ) {
          left.shift();
          return tapped(perform(), (value) => {
            if (state === "following" && !isDeepStrictEqual(recorded.heard, { value }))
              state = "on its own";
          });
        }
        state = "strayed";
        resolve(undefined);
        return new Promise(() => undefined);
      });
      void endOf(script, checked).then((own) => {
        resolve(state === "on its own" ? own : undefined);
        // A script may leave a chain of commands running when it returns.
        if (state === "following") state = left.length === 0 ? "on its own" : "strayed";
      });
    });
    if (end) return end();

    for (const { name, given, awaited } of left) {
      const result = commands[name]?.(...given);
      if (awaited) await result;
    }
    return recording.end();
  }
}

async function endOf<Given>(script: Script<Given>, commands: Given): Promise<Recording["end"]> {
  try {
    const value = await withRealGlobals(() => script(commands));
    return () => value;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

function eachOf<Given extends Commands>(
  commands: Given,
  around: (name: string, given: never[], perform: () => Promise<unknown>) => Promise<unknown>,
): Given {
  const wrapped = Object.entries(commands).map(([name, command]): [string, Command] => [
    name,
    (...given) => around(name, given, () => command(...given)),
  ]);
  return Object.fromEntries(wrapped) as Given;
}

/** Awaiting a reply ends the agent's turn, so `result` is awaited only once the script does so. */
function tapped(
  result: Promise<unknown>,
  onValue: (value: unknown) => void,
  onAwait?: () => void,
): Promise<unknown> {
  let follow = (): void => undefined;
  const heard = new Promise((resolve, reject) => {
    follow = () => {
      onAwait?.();
      result.then((value) => {
        onValue(value);
        resolve(value);
      }, reject);
    };
  });
  return whenAwaited(heard, follow);
}
