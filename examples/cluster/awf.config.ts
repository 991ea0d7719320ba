import { postgres } from "@awf/store-postgres";
import { temporal } from "@awf/temporal";
import { defineConfig } from "@awf/workflow";

export default defineConfig({
  store: postgres({ url: process.env.DATABASE_URL }),
  scheduler: temporal({ address: process.env.TEMPORAL_ADDRESS }),
});
