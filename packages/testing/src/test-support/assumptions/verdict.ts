import { GUESS } from "./night.ts";

/**
 * What went wrong in a night. It knows only what the lead was asked and answered, and never what the
 * engine made of that.
 */
export function faultsOf(night) {
  const { plan, entries, ending, faults } = night;
  if (ending.outcome !== "completed") return [`the run ended ${JSON.stringify(ending)}`];
  const questions = questionsIn(entries);
  const finals = plan.tickets.map((ticket) => finalOf(ticket, questions));
  const expected = JSON.stringify(finals.map(({ work }) => work));
  return [
    ...faults,
    ...entries.flatMap(({ type, why }) => (type === "held" ? `the run was held: ${why}` : [])),
    ...(JSON.stringify(ending.value) === expected ? [] : [`${ending.value} is not ${expected}`]),
    ...leaks(night, questions),
    ...earlyEntries(entries, questions),
    ...wrongDeeds(night, finals),
    ...repeats(night, questions),
  ];
}

/** Each question to the lead, with its `answer` and the index of the entry that `closed` it. */
export function questionsIn(entries) {
  return entries
    .filter(({ type, asks }) => type === "message" && asks)
    .map(({ id, text }) => {
      const closed = entries.findIndex(
        (it) => it.answers === id || (it.type === "question-expired" && it.id === id),
      );
      const { type, reason, text: reply } = entries[closed] ?? {};
      const answer = type === "message" ? reply : reason === "timeout" ? GUESS : undefined;
      const assumed = entries.findIndex((it) => it.type === "assumed" && it.id === id);
      return {
        id,
        text,
        closed,
        answer,
        assumed,
        overruled: assumed >= 0 && reply && reply !== GUESS,
      };
    });
}

/** The ticket's work and deeds, had it waited for each answer. */
function finalOf({ key, acts }, questions) {
  let work = key;
  const deeds = [];
  for (const act of acts) {
    const [what, ...topics] = act.split(" ");
    for (const topic of topics)
      work += ` ${topic}=${questions.find(({ text }) => text === `${work} ${topic}`)?.answer}`;
    deeds.push({ what, work });
  }
  return { work, deeds };
}

function deedsOf({ deeds, entries, emits }) {
  const posts = entries.flatMap(({ type, text }, length) =>
    type === "post" ? { what: "post", work: text, length } : [],
  );
  const sent = emits.map(({ data }) => ({ what: "emit", work: data, length: Infinity }));
  return [...deeds, ...posts, ...sent];
}

/** Each deed happened when the record had `length` entries. Its every answer must be among them. */
function leaks(night, questions) {
  return deedsOf(night).flatMap(({ what, work, length }) =>
    [...work.matchAll(/=(\w+)/g)].flatMap(({ 1: used, index }) => {
      const { answer, closed } = questions.find(({ text }) => text === work.slice(0, index)) ?? {};
      return answer === used && closed < length ? [] : `${what} of "${work}" was unconfirmed`;
    }),
  );
}

/** Nothing lasting is recorded in a branch between its assumption and the confirmation or rewind. */
function earlyEntries(entries, questions) {
  const isLasting = ({ type, step, undoable }) =>
    ["post", "race-won"].includes(type) ||
    (type === "step-ended" && !undoable && /(^|\/)(step|exec|land|emit):[^/]*$/.test(step));
  return questions
    .filter(({ assumed }) => assumed >= 0)
    .flatMap(({ id, assumed, closed, answer }) => {
      const { branch } = entries[assumed];
      const until = answer === GUESS ? closed : entries.findIndex((it) => it.undoes?.includes(id));
      return entries
        .slice(assumed, until < 0 ? closed : until)
        .filter((entry) => isLasting(entry) && entry.step.startsWith(branch))
        .map(({ type, step }) => `${type} of ${step} came while ${id} was unconfirmed`);
    });
}

/** Each planned deed happens once. A kill may repeat what had happened and was not yet recorded. */
function wrongDeeds(night, finals) {
  const done = deedsOf(night);
  const planned = finals.flatMap(({ deeds }) => deeds);
  return planned.flatMap(({ what, work }) => {
    if (!["step", "exec", "land", "post", "emit"].includes(what)) return [];
    const count = (deeds) => deeds.filter((it) => it.what === what && it.work === work).length;
    const spare = ["post", "emit"].includes(what) ? 0 : killsIn(night.entries);
    const extra = count(done) - count(planned);
    return extra >= 0 && extra <= spare ? [] : `${what} of "${work}" happened ${count(done)} times`;
  });
}

function repeats({ plan, entries, turns }, questions) {
  const results = entries.flatMap(({ type, value }) => (type === "result-accepted" ? value : []));
  const twice = (list) => list.filter((it, index) => list.indexOf(it) !== index);
  const paid = plan.tickets.flatMap(({ key, acts }) => {
    const own = questions.filter(({ text }) => text.startsWith(key));
    const isOverruled = (it) => it.overruled && (plan.shape === "run" || own.includes(it));
    if (questions.some(isOverruled)) return [];
    // One turn for each task, and one after each question, whether it was answered or assumed.
    const due = acts.filter((act) => /^(ask|review)/.test(act)).length + own.length;
    const taken = turns.filter(({ id }) => id.includes(`${key}.`)).length;
    return taken <= due + killsIn(entries) ? [] : `${key} took ${taken} turns, and not ${due}`;
  });
  return [
    ...twice(questions.map(({ text }) => text)).map((text) => `"${text}" was asked again`),
    ...twice(results).map((result) => `"${result}" was paid for again`),
    ...paid,
  ];
}

export function killsIn(entries) {
  return entries.filter(({ ending }) => ending?.outcome === "interrupted").length;
}
