// The least that drives each CLI in one process. Each gives a function that takes one turn and
// resolves to the session's id. With `resume`, such an id, the process goes on in that session.
import { on } from "node:events";
import { createInterface } from "node:readline";
import { start } from "./processes.mjs";

/** @import { StartOptions } from "./processes.mjs" */
/** @typedef {StartOptions & { resume?: string }} Options */

/**
 * The fields that are read of either CLI's lines.
 * @typedef {object} Line
 * @property {string} [type]
 * @property {string} [session_id]
 * @property {number} [id]
 * @property {string} [method]
 * @property {{ thread: { id: string } }} result
 * @property {{ message: string }} [error]
 */

export const BARE_PROTOCOLS = { claude, codex };

/**
 * @param {string[]} command
 * @param {StartOptions} options
 */
function connect(command, options) {
  const running = start(command, options);
  const lines = on(createInterface(running.child.stdout), "line", { close: ["close"] });
  return {
    /** Both CLIs save their session and exit at the end of their input. */
    async stop() {
      running.child.stdin.end();
      await running.succeeds();
    },
    /** @param {object} message */
    send: (message) => running.child.stdin.write(`${JSON.stringify(message)}\n`),
    /** @param {(line: Line) => boolean} matches */
    async until(matches) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        /** @type {Line} */
        const message = JSON.parse(line.value[0]);
        if (matches(message)) return message;
      }
      throw new Error(`${command[0]} exited: ${await running.succeeds()}`);
    },
  };
}

/**
 * @param {string} path
 * @param {Options} options
 */
function claude(path, { resume, ...options }) {
  const streams = ["--input-format=stream-json", "--output-format=stream-json", "--verbose"];
  const permissions = ["--permission-mode=acceptEdits", "--allowedTools=Bash"];
  const flags = [...streams, ...permissions, ...(resume ? [`--resume=${resume}`] : [])];
  const { send, until, stop } = connect([path, "--print", ...flags], options);
  return {
    stop,
    /** @param {string} content */
    async turn(content) {
      send({ type: "user", message: { role: "user", content } });
      return (await until(({ type }) => type === "result")).session_id;
    },
  };
}

/**
 * @param {string} path
 * @param {Options} options
 */
async function codex(path, { resume, ...options }) {
  const { send, until, stop } = connect([path, "app-server"], options);
  let lastId = 0;
  /**
   * @param {string} method
   * @param {object} params
   */
  async function request(method, params) {
    const id = ++lastId;
    send({ id, method, params });
    const { result, error } = await until((message) => message.id === id);
    if (error) throw new Error(`codex refused ${method}: ${error.message}`);
    return result;
  }
  await request("initialize", {
    clientInfo: { name: "bench", version: "1" },
    capabilities: { experimentalApi: true },
  });
  send({ method: "initialized" });
  // In the same sandbox as awf asks for, and as there with no login shell.
  const { thread } = await request(resume ? "thread/resume" : "thread/start", {
    ...(resume && { threadId: resume, excludeTurns: true }),
    sandbox: "workspace-write",
    approvalPolicy: "never",
    config: { allow_login_shell: false },
  });
  return {
    stop,
    /** @param {string} text */
    async turn(text) {
      await request("turn/start", { threadId: thread.id, input: [{ type: "text", text }] });
      await until(({ method }) => method === "turn/completed");
      return thread.id;
    },
  };
}
