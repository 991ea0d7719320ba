import { asObject, type JsonObject } from "@awf/harness";

/** The agent edits its folder and runs commands. Anything more comes to `answerToolRequest`. */
export function permissionFlags(channel: string): string[] {
  return [
    "--permission-prompt-tool=stdio",
    "--permission-mode=acceptEdits",
    "--allowedTools=Bash",
    // Leaving plan mode takes an approval, so an agent that entered it could never edit again.
    "--disallowedTools=EnterPlanMode",
    // Keeps `wfa` working for users who have turned claude's sandbox on.
    `--add-dir=${channel}`,
  ];
}

/** The answer to a `can_use_tool` request, which is how claude asks for a person. */
export function answerToolRequest(request: JsonObject): JsonObject {
  if (request.tool_name === "AskUserQuestion") {
    return { behavior: "allow", updatedInput: { ...asObject(request.input), answers: {} } };
  }
  return {
    behavior: "deny",
    message:
      `This use of ${request.tool_name} needs approval, and nobody is here to give it. ` +
      "You may edit files in your working folder and run commands. Go on without it, " +
      "or say in your answer what you could not do.",
  };
}
