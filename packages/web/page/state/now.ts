import { signal } from "@preact/signals";

/** To the second. Whatever reads it is drawn again that often, so read it in small components. */
export const now = signal(Date.now());

setInterval(() => {
  now.value = Date.now();
}, 1000);
