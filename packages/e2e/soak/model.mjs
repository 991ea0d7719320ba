import { say, shell } from "../../scripted-model/dist/index.js";

/** Asks about its ticket, and hands back the answer. Each command leaves a process behind. */
export function model({ conversation, step }) {
  if (step > 0) return say("Done.");
  const prompts = conversation.flatMap(({ kind, text }) => (kind === "prompt" ? text : [])).join();
  const ticket = prompts.match(/(?<=Work on ticket )\w+/g).at(-1);
  const answer = prompts.match(new RegExp(`answer-${ticket}-\\d+`));
  const command = answer ? `wfa result ${answer[0]}` : `wfa send --await-reply lead ${ticket}`;
  return shell(`sleep 600 >/dev/null 2>&1 & ${command}`);
}
