import { join } from "node:path";
import type { Clock } from "@awf/core";
import { startAttempt } from "@awf/engine";
import { openStore } from "@awf/store-sqlite";
import { answer, noAnswer, type Scripts } from "@awf/testing";
import { rehearsalHost } from "@awf/testing/rehearsal";
import { defineWorkflow, ParticipantReply } from "@awf/workflow";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export const MARKUP = "<img src=x>";
export const OLD_RUNS = 110;

const TICKETS = Array.from({ length: 10 }, (_, n) => `ticket-${n + 1}`);

const QUESTION = `May I drop the **old table**? ${MARKUP}

\`\`\`sql
DROP TABLE sessions_v1;
\`\`\`

${Array.from({ length: 12 }, (_, n) => `- Reason ${n + 1}: nothing has read it for a year.`).join("\n")}`;

/**
 * Fills a record as a busy project would, in this process and with a clock set back.
 *
 * - `old/r1` and on completed 40 days ago.
 * - `tickets/night` began two days ago. It has ten items with two agents each, of which `ticket-3`
 *   failed, and now waits for a reply from `owner`.
 * - `docs/draft` is a rehearsal, and completed. `deploy/d1` failed. `cleanup/db` asks a question.
 */
export async function recordNight(cwd: string): Promise<void> {
  const store = await openStore(join(cwd, ".awf", "runs"), { create: true });
  let behind = 40 * 24 * HOUR;
  const clock: Clock = {
    now: () => Date.now() - behind,
    at(time, fire) {
      const timer = setTimeout(fire, Math.min(HOUR, time - clock.now()));
      return () => clearTimeout(timer);
    },
  };
  const work = (text: string) =>
    answer(() => {
      behind -= 4 * MINUTE;
      return text;
    });
  type Definition = Parameters<typeof defineWorkflow>[0];
  async function run(ref: string, body: Omit<Definition, "meta">, scripts: Scripts = {}) {
    const [name = "", id = ""] = ref.split("/");
    const workflow = defineWorkflow({ meta: { name }, ...body });
    const rehearse = name === "docs" ? join(cwd, "scripts.ts") : undefined;
    const launch = { file: join(cwd, `${name}.ts`), cwd, args: {}, park: true, rehearse };
    const host = rehearsalHost(scripts, clock, (fault) => attempt.fail(fault));
    const attempt = await startAttempt({ workflow, id, launch, store, clock, host });
    await attempt.ended;
  }

  for (let n = 1; n <= OLD_RUNS; n++) await run(`old/r${n}`, { run: async () => n });

  behind = 48 * HOUR;
  await run(
    "tickets/night",
    {
      events: { "owner:reply": ParticipantReply },
      async run(wf) {
        const owner = await wf.participants.connect({ key: "owner" });
        const fix = async (ticket: string) => {
          const coder = await wf.agents.open({ key: `${ticket}-coder`, runtime: "codex" });
          const reviewer = await wf.agents.open({ key: `${ticket}-reviewer`, runtime: "claude" });
          await wf.messages.allow({ from: reviewer, to: owner, purpose: "Report." });
          await coder.run({ label: "fix", prompt: `Fix ${ticket}.` });
          const { outcome } = await reviewer.run({ label: "review", prompt: `Review ${ticket}.` });
          if (!outcome.answered) throw new Error(`The review of ${ticket} failed.`);
        };
        const options = { key: String, settle: true, concurrency: 3 } as const;
        await wf.stage("fix", async () => void (await wf.parallel(TICKETS, fix, options)));
        behind = 3 * HOUR;
        await owner.post("Merge these nine?");
        await wf.race("decision", { owner });
      },
    },
    {
      agents: {
        "*-coder": work("Fixed."),
        "ticket-3-reviewer": noAnswer.failed("the model refused"),
        "*-reviewer": answer(async (turn) => {
          behind -= 2 * MINUTE;
          await turn.send("owner", "It looks right.");
          return "Approved.";
        }),
      },
    },
  );

  behind = 2 * HOUR;
  await run("docs/draft", { run: async () => "Written." });
  await run("deploy/d1", {
    run: (wf) => wf.stage("upload", () => Promise.reject(new Error(`No bucket ${MARKUP}`))),
  });
  await run(
    "cleanup/db",
    {
      async run(wf) {
        const from = await wf.agents.open({ key: "dba", runtime: "codex" });
        const to = await wf.participants.connect({ key: "boss" });
        await wf.messages.allow({ from, to, purpose: "Ask before deleting." });
        await from.run({ prompt: "Clean up." });
      },
    },
    {
      agents: {
        dba: answer(async (turn) => {
          const options = ["Yes", "No, keep it"];
          return (await turn.send("boss", QUESTION, { awaitReply: true, options })).kind;
        }),
      },
    },
  );
  await store.close();
}
