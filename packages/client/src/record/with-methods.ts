import type { Store } from "@awf/core";

/** `store` with some methods replaced. A spread would lose the methods of a store that is a class. */
export function withMethods(store: Store, own: Partial<Store>): Store {
  return new Proxy(store, {
    get(target, key) {
      const member = Reflect.get(Object.hasOwn(own, key) ? own : target, key);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
