// Stands in for the model in the demo. Like a model, it knows only what codex sends it: the
// prompts, and the output of the commands that it has asked codex to run.
import { say, shell } from "@awf/scripted-model";

/** @type {import("@awf/scripted-model").Script} */
export function investigatorScript(request) {
  const answer = request.prompt.match(/^>.*/gm)?.map((line) => line.replace(/^> ?/, ""));
  return answer ? conclude(request, answer.join("\n")) : investigate(request);
}

function investigate({ prompt, step, conversation }) {
  const log = quote(prompt.match(/in this log: (.+)/)[1]);
  if (step === 0) return shell(`grep ERROR ${log}`);
  if (step === 1) return shell(`grep change: ${log}`);

  const { failures, since, symptom, changes } = evidence(conversation);
  if (step === 2) {
    const report = [
      `${failures} orders failed from ${since}: ${symptom}. Before that:`,
      ...changes,
    ];
    return shell(`wfa send coordinator ${quote(report.join("\n"))}`);
  }
  if (step === 3) {
    const question = "Undoing either change should end it. Which do you want?";
    const options = "--option 'Roll back the deploy' --option 'Pause the backfill'";
    return shell(`wfa send --await-reply ${options} coordinator ${quote(question)}`);
  }
  return say("I have asked the coordinator.");
}

function conclude({ step, conversation }, decision) {
  if (step > 0) return say("Done.");
  const { failures, symptom, changes } = evidence(conversation);
  const cause = `${symptom}, after ${changes.length} changes in a row`;
  const finding = { cause, failures, action: actionIn(decision), decision };
  return shell(`wfa result ${quote(JSON.stringify(finding))}`);
}

/** Keywords are all that a script has, so it leaves anything less than plain as `other`. */
function actionIn(answer) {
  const rollBack = /\b(roll|revert|deploy|first|1\b)/i.test(answer);
  const pause = /\b(pause|backfill|second|2\b)/i.test(answer);
  if (rollBack === pause || /\b(no|not|never)\b|n['’]t\b/i.test(answer)) return "other";
  return rollBack ? "roll-back" : "pause-job";
}

function evidence(conversation) {
  const output = conversation
    .filter(({ kind }) => kind === "toolResult")
    .map(({ text }) => text)
    .join("\n");
  const errors = [...output.matchAll(/^(\S+) ERROR .* failed: (.+)/gm)];
  if (errors.length === 0) throw new Error(`codex could not read the log:\n${output}`);
  const [, since, symptom] = errors[0];
  const changes = [...output.matchAll(/^(\S+) INFO .* change: (.+)/gm)];
  return {
    failures: errors.length,
    since,
    symptom,
    changes: changes.map(([, time, change]) => `${time} ${change}`),
  };
}

export function quote(word) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
