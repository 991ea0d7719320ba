// The least that drives each CLI in one process. Each gives a function that takes one turn.
import { on } from "node:events";
import { createInterface } from "node:readline";
import { start } from "./processes.mjs";

export const BARE_PROTOCOLS = { claude, codex };

function connect(command, options) {
  const running = start(command, options);
  const lines = on(createInterface(running.child.stdout), "line", { close: ["close"] });
  return {
    stop: running.stop,
    send: (message) => running.child.stdin.write(`${JSON.stringify(message)}\n`),
    async until(matches) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const message = JSON.parse(line.value[0]);
        if (matches(message)) return message;
      }
      throw new Error(`${command[0]} exited: ${await running.succeeds()}`);
    },
  };
}

function claude(path, options) {
  const streams = ["--input-format=stream-json", "--output-format=stream-json", "--verbose"];
  const permissions = ["--permission-mode=acceptEdits", "--allowedTools=Bash"];
  const { send, until, stop } = connect([path, "--print", ...streams, ...permissions], options);
  return {
    stop,
    turn(content) {
      send({ type: "user", message: { role: "user", content } });
      return until(({ type }) => type === "result");
    },
  };
}

async function codex(path, options) {
  const { send, until, stop } = connect([path, "app-server"], options);
  let lastId = 0;
  async function request(method, params) {
    const id = ++lastId;
    send({ id, method, params });
    const { result, error } = await until((message) => message.id === id);
    if (error) throw new Error(`codex refused ${method}: ${error.message}`);
    return result;
  }
  await request("initialize", { clientInfo: { name: "bench", version: "1" } });
  send({ method: "initialized" });
  // In the same sandbox as awf asks for, and as there with no login shell.
  const { thread } = await request("thread/start", {
    sandbox: "workspace-write",
    approvalPolicy: "never",
    config: { allow_login_shell: false },
  });
  return {
    stop,
    async turn(text) {
      await request("turn/start", { threadId: thread.id, input: [{ type: "text", text }] });
      return until(({ method }) => method === "turn/completed");
    },
  };
}
