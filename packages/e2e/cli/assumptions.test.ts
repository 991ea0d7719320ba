import { readFileSync } from "node:fs";
import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY } from "../test-support/index.ts";
import { START } from "../test-support/waiting-runs.ts";

const EXAMPLE = new URL("../../../examples/assumptions/tickets.ts", import.meta.url);
const TICKETS = ["T-1", "T-2", "T-3"];
const PATIENTLY = { ...SLOWLY, timeout: 200_000 };

const REPOSITORY = `set -e
  git config --global user.name Test; git config --global user.email test@example.com
  git init -q --bare ../remote.git
  git init -q -b main; echo base > api.txt; git add api.txt; git commit -q -m first
  git branch night; git remote add origin "$(cd ../remote.git; pwd)"`;

/** Each ticket guesses. T-2 also edits a tracked file, and says what it finds once it is overruled. */
const dev: Script = ({ prompt, step, conversation }) => {
  if (step > 0) return say("Done.");
  const [, ticket] = /Implement (T-\d)/.exec(conversation.map(({ text }) => text).join()) ?? [];
  if (prompt.includes("> Remove it"))
    return shell(`found=$(ls; cat api.txt); echo "$found" > ${ticket}.new && wfa result removed`);
  if (!prompt.includes("Go on with your assumption"))
    return shell("wfa send --await-reply --assume 'Keep it' lead 'Keep the old API?'");
  const edit = ticket === "T-2" ? "echo guessed > api.txt;" : "";
  return shell(`${edit} echo kept > ${ticket}.guess && wfa result kept`);
};

const reviewer: Script = ({ step }) =>
  step > 0 ? say("Done.") : shell(`wfa result '{"approved":true,"notes":""}'`);

test.each([
  ["parked", "claude", "codex"],
  ["live", "codex", "claude"],
] as const)(
  "in a %s run, with %s at work and %s reviewing, one ticket is confirmed, one overruled, and one waits",
  async (how, works, reviews) => {
    const project = await harnessProject(
      { [works]: dev, [reviews]: reviewer },
      { "flow.ts": readFileSync(EXAMPLE) },
    );
    const sh = async (script: string) => {
      const { code, stdout, stderr } = await project.shell(script);
      expect(code, `${script}\n${stdout}${stderr}`).toBe(0);
      return stdout.split("\n").filter(Boolean);
    };
    const described = async () => jsonLines((await sh("awf runs r1 --json")).join("\n"))[0];
    const entries = async () => jsonLines((await sh("awf logs r1 --json")).join("\n"));
    const calls = () => HARNESSES.map((harness) => project.requests[harness].length);
    const landed = () => sh("git ls-tree --name-only night");
    const pushed = () => sh("git -C ../remote.git for-each-ref --format='%(refname:lstrip=-1)'");
    const checked = () => sh("sort ~/checked");
    /** Waits until these tickets are done, and the run has nothing else to do. */
    const settles = (...statuses: string[]) =>
      expect.poll(described, PATIENTLY).toMatchObject({
        ...(how === "parked" ? { outcome: "parked" } : { attempt: 1 }),
        items: statuses.map((status) => (status === "done" ? { status } : {})),
      });
    await sh(REPOSITORY);

    const running = project.start([
      ...[...START, ...(how === "parked" ? ["--park"] : []), "--"],
      ...TICKETS.flatMap((ticket) => ["--ticket", ticket]),
      ...["--runtime", works, "--reviewer", reviews, "--patience", "1s"],
      ...["--check", 'ls T-* >> "$HOME/checked"'],
    ]);
    const reviewed = async () => {
      // If all three ask within the second, the run parks on that timer, and no service wakes it.
      if (how === "parked") await sh("awf tick");
      const all = await entries();
      return all.filter((it) => it.type === "operation-ended" && /reviewer/.test(it.agent));
    };
    if (how === "parked") expect((await running.finished).stderr).toContain("tickets/r1 parked");
    await expect.poll(reviewed, PATIENTLY).toHaveLength(3);
    expect(await checked()).toEqual(["T-1.guess", "T-2.guess", "T-3.guess"]);
    expect([await landed(), await pushed()]).toEqual([["api.txt"], []]);

    const before = calls();
    await sh("awf reply r1 T-1.dev --confirm");
    await settles("done", "open", "open");
    expect([await landed(), await pushed()]).toEqual([["T-1.guess", "api.txt"], ["T-1"]]);
    expect(calls()).toEqual(before);

    const printed = await sh("awf reply r1 T-2.dev 'Remove it' 2>&1");
    const [ref] = /refs\/awf\/[\w/.-]*\w/.exec(printed.join("\n")) ?? [];
    await settles("done", "done", "open");
    expect(await sh(`git show ${ref}:T-2.guess ${ref}:api.txt`)).toEqual(["kept", "guessed"]);
    expect(await sh("git show night:T-2.new"), "the restored files").toEqual(["api.txt", "base"]);
    expect(await landed()).toEqual(["T-1.guess", "T-2.new", "api.txt"]);
    expect(await pushed()).toEqual(["T-1", "T-2"]);
    expect(await sh("git log --format= --name-only night")).not.toContain("T-2.guess");
    expect(await checked()).toEqual(["T-1.guess", "T-2.guess", "T-2.new", "T-3.guess"]);

    expect(project.prompts(works).slice(6)).toEqual([expect.stringContaining(`${ref}`)]);
    expect(project.requests[works].at(-1)?.conversation, "the same session").toContainEqual({
      kind: "toolCall",
      text: expect.stringContaining("T-2.guess"),
    });
    expect(project.prompts(reviews).slice(3)).toEqual([
      expect.stringContaining("T-2. Its author says: removed"),
    ]);
    expect(jsonLines((await sh("awf inbox --open --json")).join("\n"))).toMatchObject([
      { from: "T-3.dev", assume: "Keep it" },
    ]);
    if (how === "live") expect(running.child.exitCode).toBeNull();
  },
  400_000,
);
