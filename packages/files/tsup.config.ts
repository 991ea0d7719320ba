import { library } from "../../tsup.base.ts";

export default library(["src/internal.ts"]);
