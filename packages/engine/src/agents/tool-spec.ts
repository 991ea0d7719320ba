import { LIMITS } from "@awf/core";
import { nameProblem } from "@awf/core/internal";
import type { AnyTool } from "@awf/workflow";
import { readUndoable } from "../assumptions/undoable.ts";
import { checkJsonCanFit } from "../schemas/beyond-json.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { checkSchema } from "../schemas/schema.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import type { Tools } from "./live-agent.ts";

export function checkTools(key: string, given: Readonly<Record<string, AnyTool>> = {}): Tools {
  const tools = new Map(Object.entries(given));
  if (tools.size > LIMITS.tools) {
    throw misuse(`${key} has ${tools.size} tools, and the limit is ${LIMITS.tools}.`);
  }
  for (const [name, tool] of tools) {
    const problem = nameProblem("a tool's name", name);
    if (problem) throw misuse(problem);
    checkOptions(`The tool ${name}`, tool, [
      "description",
      "input",
      "handler",
      "timeout",
      "undoable",
    ]);
    readUndoable(`the tool ${name}`, tool.undoable);
    if (typeof tool.description !== "string" || typeof tool.handler !== "function") {
      throw misuse(`The tool ${name} needs a \`description\` and a \`handler\`.`);
    }
    if (tool.input !== undefined) {
      checkSchema(`The \`input\` of the tool ${name}`, tool.input);
      checkJsonCanFit(`The \`input\` of the tool ${name}`, tool.input);
    }
    deadlineOf(tool.timeout, 0);
  }
  return tools;
}
