import { basename, dirname } from "node:path";
import { isAwfError, type Store } from "@awf/core";
import { tryToHideFolder } from "@awf/files/internal";
import { type OpenOptions, openStore } from "@awf/store-sqlite";
import { configuredFor } from "../project/configured.ts";
import { withMethods } from "./with-methods.ts";

/**
 * Opens the record for an attempt: the configured store, or else the SQLite record in `runRoot`.
 */
export async function openRecord(runRoot: string, options?: OpenOptions): Promise<Store> {
  const configured = await configuredFor({ runRoot }, "glance");
  if (!configured) return openStore(runRoot, options);
  const store = await configured.store.open(options);
  if (basename(dirname(runRoot)) === ".awf") tryToHideFolder(dirname(runRoot));
  return stayingUnreachable(store);
}

/**
 * Wraps `store`, so that once it is unreachable it stays so. An attempt that loses the record ends
 * `failed`. If it could write that ending when the server came back, every run would need a
 * `--continue` after an outage. An attempt that writes nothing is found dead, and is woken.
 */
function stayingUnreachable(store: Store): Store {
  let failure: unknown;
  const guarded = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (failure) throw failure;
    try {
      return await work();
    } catch (error) {
      if (isAwfError(error, "unreachable")) failure = error;
      throw error;
    }
  };
  return withMethods(store, {
    append: (change) => guarded(() => store.append(change)),
    head: () => guarded(() => store.head()),
    read: (ref, after) => guarded(() => store.read(ref, after)),
  });
}
