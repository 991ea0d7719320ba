import { isDeepStrictEqual } from "node:util";
import { whenAwaited } from "../scripts/when-awaited.ts";
import { inRealSurroundings } from "./surroundings.ts";

type Command = (...given: never[]) => Promise<unknown>;
type Commands = Readonly<Record<string, Command>>;
type Script<Given> = (commands: Given) => unknown;

/** One command that a script gave, such as a `send`. */
interface Act {
  readonly name: string;
  readonly given: never[];
  awaited?: true;
  heard?: { readonly value: unknown };
}

/** What one call of a script did. */
interface Take {
  readonly acts: readonly Act[];
  /** Returns or throws as the script did. */
  end(): unknown;
}

/**
 * What each call of a script did in the first pass. A script may count its calls, and the drill makes
 * each one many times. So a later call still runs, for the files that it writes, but it says what the
 * first one said, unless it has heard something else.
 */
export class Takes {
  /** `undefined` where a key came twice, and so stands for neither call. */
  readonly #takes = new Map<string, Take | undefined>();

  async record<Given extends Commands>(
    key: string,
    commands: Given,
    script: Script<Given>,
  ): Promise<unknown> {
    const acts: Act[] = [];
    const noted = eachOf(commands, (name, given, perform) => {
      const act: Act = { name, given };
      acts.push(act);
      return tapped(
        perform(),
        (value) => Object.assign(act, { heard: { value } }),
        () => Object.assign(act, { awaited: true }),
      );
    });
    const end = await endOf(script, noted);
    this.#takes.set(key, this.#takes.has(key) ? undefined : { acts: [...acts], end });
    return end();
  }

  async repeat<Given extends Commands>(
    key: string,
    commands: Given,
    script: Script<Given>,
  ): Promise<unknown> {
    const take = this.#takes.get(key);
    if (!take) return (await endOf(script, commands))();

    const left = [...take.acts];
    let state: "following" | "on its own" | "strayed" = "following";
    const end = await new Promise<Take["end"] | undefined>((resolve) => {
      const checked = eachOf(commands, (name, given, perform) => {
        if (state === "on its own") return perform();
        const [act] = left;
        if (state === "following" && act?.name === name && isDeepStrictEqual(act.given, given)) {
          left.shift();
          return tapped(perform(), (value) => {
            if (state === "following" && !isDeepStrictEqual(act.heard, { value }))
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
    return take.end();
  }
}

async function endOf<Given>(script: Script<Given>, commands: Given): Promise<Take["end"]> {
  try {
    const value = await inRealSurroundings(() => script(commands));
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
