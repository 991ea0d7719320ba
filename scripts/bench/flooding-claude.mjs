// Stands in for claude. A prompt that starts with a number gets that many megabytes of messages.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const text = "All work and no play. ".repeat(500);

/** @param {object} message */
async function print(message) {
  const line = `${JSON.stringify(message)}\n`;
  if (!process.stdout.write(line)) await once(process.stdout, "drain");
  return line.length;
}

for await (const line of createInterface(process.stdin)) {
  const { type, request_id, message } = JSON.parse(line);
  if (type === "control_request") {
    await print({ type: "control_response", response: { subtype: "success", request_id } });
    continue;
  }
  const bytes = Number.parseInt(message.content.at(-1).text, 10) * 1024 * 1024;
  for (let printed = 0, n = 0; printed < bytes; n++) {
    const said = { id: `message-${n}`, content: [{ type: "text", text }] };
    const read = { content: [{ type: "tool_result", content: text }] };
    printed += await print({ type: "assistant", message: said });
    printed += await print({ type: "user", message: read });
  }
  execFileSync("wfa", ["result", "Done."]);
  await print({ type: "result", subtype: "success", is_error: false, result: "Done." });
}
