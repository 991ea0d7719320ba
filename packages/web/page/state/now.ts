import { signal } from "@preact/signals";

/** The time, updated each second. Each update renders its readers again, so keep those small. */
export const now = signal(Date.now());

setInterval(() => {
  now.value = Date.now();
}, 1000);
