// Stands in for Cursor's CLI, which cannot run offline. Its flags and output follow Cursor's
// reference for print mode. What that leaves out follows users' reports: the `usage` field, the
// shell tool's shape, where chats are kept, and that an unknown chat silently starts empty.
// Without `--print` it is a plain terminal interface that fires the hooks of `--plugin-dir`. Users
// report the token counts in `stop`, which Cursor's reference for hooks does not list. They also
// report that two of those hooks need one of the user's own, and that print mode fires neither.
// A prompt that looks like one of Cursor's commands is taken for one, and never reaches the model.
// Its model is the scripted one at $STAND_IN_MODEL_URL, and it really runs the model's commands.
import { spawn, spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { runInNewContext } from "node:vm";

const ofType = (type, names) => Object.fromEntries(names.map((name) => [name, { type }]));
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...ofType("boolean", ["version", "print", "trust", "force", "approve-mcps"]),
    ...ofType("string", [
      "output-format",
      "format",
      "workspace",
      "resume",
      "model",
      "sandbox",
      "plugin-dir",
    ]),
  },
});
const { HOME, STAND_IN_MODEL_URL } = process.env;
const cwd = flags.workspace ?? process.cwd();
const id = flags.resume ?? randomUUID();
const model = flags.model ?? "auto";
const emit = (event) => flags.print && console.log(JSON.stringify({ ...event, session_id: id }));
const said = (role, words) => ({ role, content: [{ type: "text", text: words }] });

try {
  if (flags.version) console.log("2026.08.11-standin");
  else if (positionals[0] === "create-chat") console.log(id);
  else if (positionals[0] === "status") printStatus();
  else if (!flags.print) interact();
  else await print(positionals.join(" ") || (await text(process.stdin)));
} catch (error) {
  console.error(`Error: ${error.message}`);
  process.exitCode = 1;
}

function printStatus() {
  const isAuthenticated = existsSync(join(HOME, ".cursor", "auth.json"));
  console.log(JSON.stringify({ isAuthenticated }, null, 2));
}

async function print(prompt) {
  if (/^\s*\//.test(prompt)) throw new Error("Unknown command");
  await runTurn(prompt);
}

function hooksIn(file, name) {
  if (!existsSync(file)) return [];
  // As a script, so that it may have comments and trailing commas.
  return runInNewContext(`(${readFileSync(file, "utf8")}\n)`).hooks?.[name] ?? [];
}

/** Gives what each hook printed. */
function hook(name, input) {
  const own = [HOME, cwd].flatMap((folder) => hooksIn(join(folder, ".cursor/hooks.json"), name));
  if (own.length === 0 && ["beforeSubmitPrompt", "stop"].includes(name)) return [];
  const whole = JSON.stringify({ ...input, hook_event_name: name, conversation_id: id });
  return [...own, ...hooksIn(join(flags["plugin-dir"], "hooks/hooks.json"), name)].map(
    ({ command }) =>
      JSON.parse(
        spawnSync("sh", ["-c", command], { input: whole, encoding: "utf8" }).stdout || "{}",
      ),
  );
}

function interact() {
  let [typed, draft, pasting, queue, stop] = ["", "", false, Promise.resolve(), undefined];
  async function work(prompt) {
    stop = new AbortController();
    if (/^\s*(exit|quit)\s*$/.test(prompt)) process.exit(0);
    if (prompt.trim() === "/compress") return void hook("preCompact", { trigger: "manual" });
    if (/^\s*[/!&]/.test(prompt)) return console.log("Ran a command");
    const refusal = hook("beforeSubmitPrompt", { prompt }).find((said) => said.continue === false);
    if (refusal) return console.log(refusal.user_message);
    const spinner = setInterval(
      () => process.stdout.write(`\r${".".repeat(Date.now() % 7)}\x1b[K`),
      200,
    );
    try {
      const { reply, usage } = await runTurn(prompt, stop.signal);
      hook("afterAgentResponse", { text: reply });
      hook("stop", {
        status: "completed",
        input_tokens: usage.inputTokens + usage.cacheReadTokens,
        cache_read_tokens: usage.cacheReadTokens,
        output_tokens: usage.outputTokens,
      });
    } catch (error) {
      console.log(`\x1b[2J\x1b[HError: ${error.message}`);
      hook("stop", { status: stop.signal.aborted ? "aborted" : "error" });
    } finally {
      clearInterval(spinner);
    }
  }
  process.stdin.setRawMode(true).setEncoding("utf8");
  process.stdin.on("data", (chunk) => {
    typed += chunk;
    while (typed) {
      const key = ["\x1b[200~", "\x1b[201~"].find((mark) => typed.startsWith(mark)) ?? typed[0];
      typed = typed.slice(key.length);
      if (key.length > 1) pasting = key.endsWith("0~");
      else if (pasting) draft += key.replace("\r", "\n");
      else if (key === "\x1b") stop?.abort();
      else if (key === "\r") queue = queue.then(work.bind(null, draft));
      if (!pasting && ["\r", "\x15"].includes(key)) draft = "";
    }
    console.log(`> ${draft}`);
  });
  console.log("\x1b[?2004h> ");
}

async function runTurn(prompt, signal) {
  if (flags.print && flags["output-format"] !== "stream-json") throw new Error("Not stood in for");
  if (!flags.trust) throw new Error("Workspace Trust Required");
  const folder = join(HOME, ".cursor", "chats", createHash("md5").update(cwd).digest("hex"), id);
  const store = join(folder, "store.json");
  const messages = existsSync(store) ? JSON.parse(readFileSync(store, "utf8")) : [];
  const keep = (...more) => {
    messages.push(...more);
    mkdirSync(folder, { recursive: true });
    // A signal must not leave half a chat.
    writeFileSync(`${store}.new`, JSON.stringify(messages));
    renameSync(`${store}.new`, store);
  };
  const usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

  emit({ type: "system", subtype: "init", apiKeySource: "env", cwd, model });
  emit({ type: "user", message: said("user", prompt) });
  keep(said("user", prompt));
  let reply = await askModel(messages, usage, signal);
  while (reply.partial_json) {
    const input = JSON.parse(reply.partial_json);
    keep(
      { role: "assistant", content: [{ type: "tool_use", name: "bash", input }] },
      {
        role: "user",
        content: [{ type: "tool_result", content: await runCommand(input, signal) }],
      },
    );
    reply = await askModel(messages, usage, signal);
  }
  keep(said("assistant", reply.text));
  emit({ type: "assistant", message: said("assistant", reply.text) });
  emit({ type: "result", subtype: "success", is_error: false, result: reply.text, usage });
  return { reply: reply.text, usage };
}

async function runCommand(args, signal) {
  const call = { type: "tool_call", call_id: randomUUID() };
  emit({ ...call, subtype: "started", tool_call: { shellToolCall: { args } } });
  if (!flags.print) hook("preToolUse", { tool_name: "Shell", tool_input: args });
  const ran = flags.force && (await bash(args.command, signal));
  const result = ran
    ? { success: { exitCode: ran.status, stdout: ran.stdout, stderr: ran.stderr } }
    : { rejected: args };
  emit({ ...call, subtype: "completed", tool_call: { shellToolCall: { args, result } } });
  return ran ? ran.stdout + ran.stderr : "Rejected";
}

async function bash(command, signal) {
  const child = spawn("bash", ["-c", command], { cwd, signal, stdio: ["ignore", "pipe", "pipe"] });
  const ends = [text(child.stdout), text(child.stderr), once(child, "exit")];
  const [stdout, stderr, [status]] = await Promise.all(ends);
  return { stdout, stderr, status };
}

/** Adds the reply's tokens to `usage`, and gives its one delta. */
async function askModel(messages, usage, signal) {
  const response = await new Promise((resolve, reject) => {
    request(`${STAND_IN_MODEL_URL}/v1/messages`, { method: "POST", agent: false, signal }, resolve)
      .on("error", reject)
      .end(JSON.stringify({ model, messages, tools: [{ name: "bash" }] }));
  });
  const body = await text(response);
  if (response.statusCode !== 200) {
    throw new Error(`${response.statusCode} ${JSON.parse(body).error.message}`);
  }
  const events = body
    .split("\n")
    .filter((line) => line.startsWith("data: "))
    .map((line) => JSON.parse(line.slice("data: ".length)));
  const event = (type) => events.find((each) => each.type === type);
  usage.inputTokens += event("message_start").message.usage.input_tokens;
  usage.cacheReadTokens += event("message_start").message.usage.cache_read_input_tokens;
  usage.outputTokens += event("message_delta").usage.output_tokens;
  return event("content_block_delta").delta;
}
