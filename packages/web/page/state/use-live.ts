import { useEffect, useState } from "preact/hooks";
import { Refused, reasonOf } from "./api.ts";
import { revision } from "./connection.ts";

export interface Live<Value> {
  /** The latest value that loaded successfully. */
  readonly value?: Value;
  readonly error?: string;
}

/** Loads now, and again when the record or `key` changes. A slow load is repeated less often. */
export function useLive<Value>(key: string, load: (last?: Value) => Promise<Value>): Live<Value> {
  const [live, setLive] = useState<Live<Value>>({});
  useEffect(() => {
    let last: Value | undefined;
    let stale = false;
    let busy = false;
    let gone = false;
    const unsubscribe = revision.subscribe(async () => {
      stale = true;
      if (busy) return;
      busy = true;
      while (stale && !gone) {
        stale = false;
        const began = performance.now();
        try {
          const value = await load(last);
          if (!gone)
            setLive((shown) => (shown.value === value && !shown.error ? shown : { value }));
          last = value;
        } catch (error) {
          const offline = error instanceof Refused && error.code === "offline";
          if (!gone && !offline) setLive(({ value }) => ({ value, error: reasonOf(error) }));
        }
        const rest = Math.min(2000, (performance.now() - began) * 3);
        await new Promise((resolve) => setTimeout(resolve, rest));
      }
      busy = false;
    });
    return () => {
      gone = true;
      unsubscribe();
    };
  }, [key]);
  return live;
}
