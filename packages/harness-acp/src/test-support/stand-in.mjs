// An ACP agent for what the real ones cannot be made to do. Its argument maps each method to the
// messages that it sends in turn. One with no `method` is the answer, and a request is awaited.
// `$SEEN`, anywhere in them, becomes all that the agent has received so far.
import { createInterface } from "node:readline";

const plan = JSON.parse(process.argv[2]);
const seen = [];
let pending = [];
let asked;

for await (const line of createInterface(process.stdin)) {
  seen.push(line);
  const { id, method } = JSON.parse(line);
  if (method !== undefined && id === undefined) continue;
  if (method !== undefined) {
    asked = id;
    const again = seen.filter((each) => each.includes(`"method":"${method}"`)).length > 1;
    pending = [...((again && plan[`${method} again`]) || plan[method])];
  }
  while (pending.length > 0) {
    const message = pending.shift();
    const text = JSON.stringify({
      jsonrpc: "2.0",
      ...(!message.method && { id: asked }),
      ...message,
    });
    console.log(text.replaceAll("$SEEN", () => JSON.stringify(seen.join("\n")).slice(1, -1)));
    if (message.method && "id" in message) break;
  }
}
