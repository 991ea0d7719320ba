import { hashOf } from "../replay/hash.ts";
import { assumeLesson } from "./assumptions.ts";
import type { Briefing } from "./briefing.ts";
import { heredoc, inputForm } from "./input-forms.ts";
import { lines } from "./quoting.ts";

/**
 * The instructions for one `wfa` command. A session gets each lesson once, and again if it changes.
 */
export interface Lesson {
  /** The lesson's key in the record's `taught`. */
  readonly name: "path" | "reply" | "send" | "tools" | "ask" | "result";
  readonly digest: string;
  /** Absent if the lesson only corrects an earlier one, and this session had none. */
  readonly text?: string;
  /** A short reminder, for a session that has already had the lesson. */
  readonly pointer?: string;
}

/** The lessons for the commands that this turn can use, in the order of the prompt. */
export function lessonsFor(briefing: Briefing, wfa: string): Lesson[] {
  return [path, reply, send, tools, ask, result].flatMap((lesson) => lesson(briefing, wfa) ?? []);
}

function lesson(name: Lesson["name"], text: string, pointer?: string): Lesson {
  return { name, digest: digestOf(text), text, pointer };
}

function digestOf(value: unknown): string {
  return hashOf(value).slice(0, 10);
}

/** Corrects the path of `wfa`, because the conversation may have commands with an old path. */
function path({ taught }: Briefing, wfa: string): Lesson {
  return { name: "path", digest: digestOf(wfa), text: taught && `From now on, run wfa as ${wfa}` };
}

function reply({ owes, canAwait }: Briefing, wfa: string): Lesson | undefined {
  const peers = [...new Set(owes)];
  if (peers.length === 0) return undefined;
  return {
    name: "reply",
    digest: digestOf([wfa, canAwait]),
    text: lines(
      ...peers.map(
        (peer) =>
          `${peer} is waiting for your reply. Run:\n${heredoc(`${wfa} reply ${peer}`, "<your answer>")}`,
      ),
      canAwait && "To ask something back, put --await-reply before the name.",
    ),
    pointer: lines(
      ...peers.map((peer) => `${peer} is waiting for your reply. Run: ${wfa} reply ${peer} ...`),
    ),
  };
}

function send({ peers, canAwait, taught }: Briefing, wfa: string): Lesson | undefined {
  const reachable = peers.filter(({ can }) => can !== "reply");
  const [first, second] = reachable;
  if (!first)
    return taught?.send ? lesson("send", "You have nobody left to message first.") : undefined;
  const assumable = reachable.flatMap(({ peer, assume }) => (assume ? peer : []));
  const asking = second
    ? "You may ask several in one turn. Do what needs no answer, then end your turn with no result: each answer starts a new turn."
    : "Do what needs no answer, then end your turn with no result: the answer starts a new turn.";
  return lesson(
    "send",
    lines(
      "You can message:",
      ...reachable.map(
        ({ peer, state, purpose }) =>
          `- ${peer}${state === "outside" ? " (a person)" : ""}: ${purpose}`,
      ),
      heredoc(`${wfa} send ${second ? "<name>" : first.peer}`, "<message>"),
      canAwait &&
        `For a question, put --await-reply before the name (each --option TEXT adds a choice). ${asking}`,
      canAwait && assumable.length > 0 && assumeLesson(assumable),
      reachable.some(({ state }) => state !== "outside") && `${wfa} peers shows who is busy.`,
    ),
  );
}

function tools(briefing: Briefing, wfa: string): Lesson | undefined {
  const forms = [...briefing.tools].map(([name, { description, input }]) => {
    const command = `${wfa} tool ${name}`;
    return `Tool: ${description}\n${input ? inputForm(command, input) : command}`;
  });
  return forms.length > 0 ? lesson("tools", lines(...forms)) : undefined;
}

function ask({ canAsk }: Briefing, wfa: string): Lesson | undefined {
  const text = `For what only your user can settle:\n${wfa} ask [--option TEXT]... '<question>'`;
  return canAsk ? lesson("ask", text) : undefined;
}

function result({ task }: Briefing, wfa: string): Lesson | undefined {
  if (!task) return undefined;
  const command = `${wfa} result`;
  const form = task.schema ? inputForm(command, task.schema) : heredoc(command, "<your answer>");
  return lesson(
    "result",
    `When your task is done, run this in the shell and end your turn. Only this delivers your result:\n${form}`,
    `When your task is done, deliver its result in the form given before: ${command} ...`,
  );
}
