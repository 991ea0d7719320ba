import { storeContract } from "@awf/core/store-contract";
import { MemoryStore } from "./memory-store.ts";

storeContract("MemoryStore", () => new MemoryStore());
