import type { Confinement } from "@awf/harness";

/** Unverified, like the adapter. Where Cursor stores a login is undocumented, so it takes `CURSOR_API_KEY`. */
export const confinement: Confinement = {
  projectSettings: [".cursor"],
  needs: async () => ({
    domains: ["*.cursor.sh:443"],
    files: {},
    env: { CURSOR_CONFIG_DIR: undefined },
  }),
};
