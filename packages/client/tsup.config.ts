import { library } from "../../tsup.base.ts";

export default library(["src/index.ts", "src/config-loader.ts", "src/coordinator.ts"]);
