import type { Confinement } from "@awf/harness";
import { HOOKS_FILE, LEAST_HOOKS } from "./user-hooks.ts";

/**
 * Unverified, like the adapter. Cursor does not document where it stores a login, so set
 * `CURSOR_API_KEY`.
 */
export const confinement: Confinement = {
  projectSettings: [".cursor"],
  needs: async () => ({
    domains: ["*.cursor.sh:443"],
    // The user's own hooks would name scripts in their home, which is hidden.
    files: { [HOOKS_FILE]: LEAST_HOOKS },
    env: { CURSOR_CONFIG_DIR: undefined },
  }),
};
