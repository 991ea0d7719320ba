import { shellWords } from "@awf/core/internal";
import { expect, test } from "vitest";
import { coordinatedProject, finishWithAnswer, RUN } from "../test-support/coordinated.ts";
import { heard, inTurns, type Move } from "../test-support/moves.ts";

const ASK = "wfa send --await-reply lead 'Who takes it?'";

test("of twenty simultaneous replies one wins, and the rest are told who did", async () => {
  const project = await coordinatedProject("codex", inTurns([ASK], [finishWithAnswer]));
  const run = project.start([...RUN, "--json"]);
  await run.printed("--to 1.1");

  const replies = await Promise.all(
    Array.from({ length: 20 }, async (_, n) => {
      const author = `holder-${n}-of-20`;
      const args = ["--to", "1.1", "--author", author, `Give it to ${author}`];
      return { author, ...(await project.tell("reply", args)) };
    }),
  );

  const winners = replies.filter(({ exit }) => exit === 0);
  expect(winners).toHaveLength(1);
  const { author } = winners[0];
  expect(replies.filter(({ exit }) => exit !== 0)).toMatchObject(
    Array(19).fill({ exit: 1, code: "expired", error: expect.stringContaining(author) }),
  );
  expect(JSON.parse((await run.finished).stdout).value.verdict).toBe(`Give it to ${author}`);
  expect((await project.inbox()).filter(({ kind }) => kind === "answered")).toMatchObject([
    { id: "1.1", author },
  ]);
});

test("message 1.10 can be answered, and a late answer to 1.1 does not land on it", async () => {
  const reports = "for n in 3 4 5 6 7 8 9; do wfa send lead Report-$n; done";
  const project = await coordinatedProject(
    "codex",
    inTurns([ASK], [reports, ASK], [finishWithAnswer]),
  );
  const run = project.start([...RUN, "--json"]);
  await run.printed("--to 1.1");
  expect(await project.tell("reply", ["--to", "1.1", "First"])).toMatchObject({ exit: 0 });
  await run.printed("--to 1.10");

  // An answered question, a report, and a message that does not exist yet.
  for (const stale of ["1.1", "1.9", "1.100"]) {
    const refused = await project.tell("reply", ["--to", stale, "Stale"]);
    expect(refused).toMatchObject({ exit: 1, code: "expired" });
  }
  expect(await project.inbox("--open")).toMatchObject([{ id: "1.10" }]);
  const accepted = await project.tell("reply", ["--to", "1.10", "Tenth"]);
  expect(accepted).toEqual({ exit: 0, v: 1, id: "1.10" });

  expect(JSON.parse((await run.finished).stdout).value.verdict).toBe("Tenth");
});

test("text arrives unchanged, from the holder to the model and back", async () => {
  const prose = [
    `"double" 'single' \`ticks\` $(echo no) $HOME \\n %s *`,
    "",
    "\tÜber 日本語 مرحبا 👩‍🚀 e\u0301  ",
    "> quoted",
    "EOF",
  ].join("\n");
  const cases: { text: string; args: string[]; input?: string | Uint8Array }[] = [
    ...["007", "1e3", "true", prose].map((text) => ({ text, args: [text] })),
    { text: "--help", args: ["--", "--help"] },
    { text: `${prose}\n`, args: [], input: `\ufeff${prose}\n\n` },
    { text: prose, args: [], input: Buffer.from(`\ufeff${prose}\r\n`, "utf16le") },
  ];
  const askBack: Move = ({ prompt }) =>
    `wfa send --await-reply lead -- ${shellWords([heard(prompt)])}`;
  const project = await coordinatedProject(
    "claude",
    inTurns([ASK], ...cases.map(() => [askBack]), ["wfa result --verdict done"]),
  );
  const run = project.start(RUN);

  for (const [n, { args, input }] of [...cases, { args: ["Enough"], input: "" }].entries()) {
    await run.printed(`--to 1.${2 * n + 1} `);
    expect(await project.tell("reply", args, input)).toMatchObject({ exit: 0 });
  }

  expect(await run.finished).toMatchObject({ code: 0 });
  const texts = cases.map(({ text }) => text);
  const items = await project.inbox();
  const answers = items.filter(({ kind }) => kind === "answered").map(({ answer }) => answer);
  expect(answers.slice(0, -1)).toEqual(texts);
  expect(project.prompts("claude").slice(1, -1).map(heard)).toEqual(texts);
  const echoes = items.filter(({ asks }) => asks).map(({ text }) => text);
  expect(echoes.slice(1)).toEqual(texts);
});
