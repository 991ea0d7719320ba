import { ALLOWED, WRITE_DIALOG } from "../extension.ts";

/**
 * The key that makes the extension put a draft aside. pi passes it on only when its editor has
 * focus.
 */
export const ROOM_KEY = "F9";

/** The events that are passed on unchanged. `--mode rpc` gives them in the same shape. */
const RELAYED = ["agent_start", "tool_execution_start", "ui_prompt_start", "ui_prompt_end"];

/**
 * The part of awf's extension that replaces `--mode rpc` in a pane: it writes to the hook inbox at
 * `inbox`. It also gives the model the whole text of a long prompt, from a file beside the inbox.
 */
export function panePrelude(inbox: string): string {
  return `
  const { dirname } = process.getBuiltinModule("node:path");
  const inbox = ${JSON.stringify(inbox)};
  const post = (kind, record) => {
    const file = inbox + "." + process.hrtime.bigint() / 1000n;
    try {
      fs.accessSync(inbox);
      fs.writeFileSync(file, JSON.stringify(record));
      fs.renameSync(file, file + "." + kind);
    } catch {}
    return file;
  };
  const tell = (record) => void post("tell", record);

  async function relay(ui, title, call, signal) {
    const request = { type: "extension_ui_request", title, placeholder: JSON.stringify(call) };
    const reply = post("ask", request) + ".reply";
    while (!fs.existsSync(reply) && fs.existsSync(inbox) && !signal?.aborted) {
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    if (signal?.aborted) return undefined;
    const text = fs.existsSync(reply) ? fs.readFileSync(reply, "utf8") : "";
    fs.rmSync(reply, { force: true });
    if (text) return JSON.parse(text).value;
    // The turn is a person's own, so they are the one to ask.
    if (title === "${WRITE_DIALOG}") {
      const own = !fs.existsSync(inbox);
      return own || (await ui.confirm("Allow " + call.tool + "?", call.path, { signal })) ? "${ALLOWED}" : undefined;
    }
    const answers = [];
    for (const { question, options } of call.questions) {
      answers.push(question, (await ui.input(question, options?.join(", "), { signal })) ?? "No answer.");
    }
    return answers.join("\\n");
  }

  for (const type of ${JSON.stringify(RELAYED)}) pi.on(type, tell);
  // An extension may start another run as this one settles, which then belongs to the same turn.
  let runs = 0;
  pi.on("agent_start", () => void runs++);
  pi.on("agent_settled", (event, context) => {
    const settled = runs;
    const check = () => {
      if (runs !== settled) return;
      if (isIdle(context)) tell(event);
      else setTimeout(check, 25);
    };
    setImmediate(check);
  });
  function isIdle(context) {
    try {
      return context.isIdle();
    } catch {
      // Its session has been replaced.
      return true;
    }
  }

  // Extensions hear of only some of the messages that others show, but the session has them all.
  let entriesSeen = 0;
  function tellShownMessages(_, { sessionManager }) {
    const entries = sessionManager.getEntries();
    for (const { type, content, display } of entries.slice(entriesSeen)) {
      if (type !== "custom_message" || !display) continue;
      tell({ type: "message_end", message: { role: "custom", content, display } });
    }
    entriesSeen = entries.length;
  }
  pi.on("turn_start", tellShownMessages);
  pi.on("agent_settled", tellShownMessages);

  pi.on("before_agent_start", ({ type }) => tell({ type }));
  pi.on("session_start", (_, { sessionManager: session, model, ui }) => {
    entriesSeen = session.getEntries().length;
    // No event tells of a notice, but all extensions share this object.
    const { notify } = ui;
    ui.notify = (message, level) => {
      tell({ type: "extension_ui_request", method: "notify", message });
      notify(message, level);
    };
    const [id, file] = [session.getSessionId(), session.getSessionFile()];
    tell({ type: "session_start", id, file, provider: model?.provider });
  });
  pi.on("session_before_compact", () => tell({ type: "compaction_start" }));
  pi.on("session_compact_failed", (event) => tell({ ...event, type: "compaction_end" }));
  pi.on("session_compact", ({ compactionEntry: { usage } }) =>
    tell({ type: "compaction_end", result: { usage } }),
  );
  let lastSign = 0;
  for (const type of ["message_update", "tool_execution_update"]) {
    pi.on(type, () => {
      if (Date.now() - lastSign < 5000) return;
      lastSign = Date.now();
      tell({ type });
    });
  }

  let draft = "";
  pi.registerShortcut("${ROOM_KEY.toLowerCase()}", {
    description: "Make room for a prompt from awf",
    handler({ ui }) {
      if (!fs.existsSync(inbox)) return;
      draft += ui.getEditorText();
      ui.setEditorText("");
      const commands = pi.getCommands().map(({ name, sourceInfo }) => ({ name, sourceInfo }));
      tell({ type: "room_made", commands });
    },
  });

  const pastedAs = new Map();
  pi.on("input", ({ text }, { ui, model, modelRegistry }) => {
    if (draft) ui.setEditorText(draft);
    draft = "";
    tell({ type: "input", text });
    // pi would show the refusal, and fire no event.
    if (!model || !modelRegistry.hasConfiguredAuth(model)) tell({ type: "no_login", text });
    try {
      const file = JSON.parse(/^[^"\\n]*(".*prompt-[0-9a-f]+\\.md")/.exec(text)[1]);
      if (dirname(file) !== dirname(inbox)) return;
      // The space keeps pi from taking it for a skill or a prompt template.
      const whole = fs.readFileSync(file, "utf8").replace(/^\\//, " /");
      pastedAs.set(whole, text);
      return { action: "transform", text: whole };
    } catch {}
  });
  pi.on("message_end", ({ type, message }) => {
    if (message.role === "custom") return;
    if (message.role !== "user") return tell({ type, message });
    const { content } = message;
    const text = typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");
    // pi may add a note about an image.
    const whole = pastedAs.has(text) ? text : [...pastedAs.keys()].find((key) => text.startsWith(key + "\\n\\n"));
    tell({ type: "heard", text: pastedAs.get(whole) ?? text });
    pastedAs.delete(whole);
  });`;
}
