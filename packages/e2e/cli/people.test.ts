import { shellWords } from "@awf/core/internal";
import { describe, expect, test } from "vitest";
import { coordinatedProject, finishWithAnswer, REF, RUN } from "../test-support/coordinated.ts";
import { HARNESSES } from "../test-support/harnesses.ts";
import { AWF_BIN, jsonLines } from "../test-support/index.ts";
import { heard, inTurns, pauseBefore } from "../test-support/moves.ts";
import { startInTmux } from "../test-support/tmux.ts";

const ASK = "wfa send --await-reply lead 'Page the on-call?'";
const ASKED = "analyst asks lead";

describe.each(HARNESSES)("on the real %s", (harness) => {
  test("an agent reports, asks, waits with no process, and goes on in its session", async () => {
    const asking = pauseBefore(ASK);
    const project = await coordinatedProject(
      harness,
      inTurns(
        ['wfa send lead "$(cat alert.txt)"', asking.move],
        [
          "wfa result --verdict early --severity 9",
          ({ prompt }) => `wfa result --verdict ${shellWords([heard(prompt)])} --severity 4`,
        ],
      ),
    );
    await project.write({ "alert.txt": "Disk at 97%" });
    const run = project.start([...RUN, "--json"]);

    await asking.reached;
    expect(project.harnessProcesses()).not.toEqual([]);
    asking.resume();
    await run.printed(`awf reply ${REF} analyst --to 1.2`);
    await expect.poll(project.harnessProcesses).toEqual([]);
    expect(await project.inbox("--open")).toMatchObject([{ id: "1.2", asks: true }]);
    expect(project.harnessProcesses()).toEqual([]);

    expect(await project.tell("reply", ["--to", "1.2", "Yes, now"])).toMatchObject({ exit: 0 });
    const { code, stdout, stderr } = await run.finished;
    expect(code, stderr).toBe(0);
    expect(jsonLines(stdout)).toMatchObject([
      { ref: REF, outcome: "completed", value: { verdict: "Yes, now", severity: 4 } },
    ]);
    expect(project.harnessProcesses()).toEqual([]);

    // Two turns in all: the misfit was refused and corrected within the second.
    expect(project.prompts(harness)).toHaveLength(2);
    const last = project.requests[harness].at(-1);
    expect(last?.toolResults).toEqual([
      expect.stringMatching(/invalid-result.*severity/s),
      expect.not.stringContaining("invalid-result"),
    ]);
    expect(last?.conversation).toEqual(
      expect.arrayContaining([
        { kind: "prompt", text: expect.stringContaining("Triage the alert.") },
        { kind: "toolCall", text: expect.stringContaining("Page the on-call?") },
        { kind: "text", text: "End of turn 1." },
      ]),
    );

    const said = (await project.inbox(REF)).filter(({ kind }) => kind !== "route");
    expect(said).toMatchObject([
      { kind: "message", id: "1.1", from: "analyst", to: "lead", text: "Disk at 97%" },
      { kind: "message", id: "1.2", text: "Page the on-call?", asks: true },
      { kind: "answered", id: "1.2", answer: "Yes, now", via: "command" },
      { kind: "ended", outcome: "completed" },
    ]);
  });

  test("killing awf ends the harness, and a waiting reader learns of it", async () => {
    const project = await coordinatedProject(
      harness,
      inTurns(["wfa send lead Started && sleep 600"]),
    );
    const run = project.start(RUN);
    await run.printed("Started");
    const { cursor } = (await project.inbox()).at(-1);
    const reader = project.start(["inbox", "--json", "--after", cursor, "--wait", "10m"]);
    // A reader prints nothing to say that it waits; one that started after it has had its look.
    expect(await project.inbox("--after", cursor, "--wait", "500ms")).toEqual([]);
    expect(project.harnessProcesses()).not.toEqual([]);

    run.kill("SIGKILL");

    await expect.poll(project.harnessProcesses).toEqual([]);
    const { code, stdout } = await reader.finished;
    expect(code).toBe(0);
    expect(jsonLines(stdout).at(-1)).toMatchObject({ kind: "ended", outcome: "interrupted" });
  });
});

describe("awf send", () => {
  test("reaches a busy agent with its next turn", async () => {
    const busy = pauseBefore("wfa result --verdict done");
    const project = await coordinatedProject("claude", inTurns([busy.move], []));
    const run = project.start(RUN);
    await busy.reached;

    expect(await project.tell("send", ["Check the cache too."])).toMatchObject({ exit: 0 });
    busy.resume();

    expect(await run.finished).toMatchObject({ code: 0 });
    expect(project.prompts("claude").map(heard)).toEqual(["", "Check the cache too."]);
  });

  test("gives an idle agent a turn of its own, and is refused once the run has ended", async () => {
    const project = await coordinatedProject(
      "codex",
      inTurns(["wfa result --verdict done"], ["wfa send lead 'The cache is fine.'"]),
      {
        afterwards: `wf.log("now idle");
          await wf.step("hold", () => new Promise((go) => process.stdin.on("end", go).resume()));`,
      },
    );
    const run = project.start(RUN);
    await run.printed("now idle");

    expect(await project.tell("send", ["And the cache?"])).toMatchObject({ exit: 0, id: "1.1" });
    await run.printed("The cache is fine.");
    run.child.stdin.end();

    expect(await run.finished).toMatchObject({ code: 0 });
    expect(project.prompts("codex").map(heard)).toEqual(["", "And the cache?"]);
    expect(await project.tell("send", ["Hello?"])).toMatchObject({ exit: 1, code: "ended" });
  });

  test("reaches an awaiting agent with its answer, and is not taken for that answer", async () => {
    const project = await coordinatedProject("codex", inTurns([ASK], [finishWithAnswer]));
    const run = project.start([...RUN, "--json"]);
    await run.printed(ASKED);
    await expect.poll(project.harnessProcesses).toEqual([]);

    expect(await project.tell("send", ["Still thinking."])).toMatchObject({ exit: 0 });
    expect(await project.inbox("--open")).toMatchObject([{ id: "1.1" }]);
    expect(project.harnessProcesses()).toEqual([]);
    await project.tell("reply", ["No"]);

    expect(JSON.parse((await run.finished).stdout).value.verdict).toBe("Still thinking.\nNo");
    expect(project.prompts("codex")).toHaveLength(2);
  });
});

describe("a question that nobody answers", () => {
  test("closes at the route's timeout, and the agent goes on without it", async () => {
    const project = await coordinatedProject(
      "claude",
      inTurns([ASK], ["wfa result --verdict alone"]),
      { timeout: "1s" },
    );

    const { stdout } = await project.awf([...RUN, "--json"]);

    expect(JSON.parse(stdout)).toMatchObject({ outcome: "completed", value: { verdict: "alone" } });
    expect(project.prompts("claude")[1]).toContain("No answer from lead");
    expect(await project.inbox()).toContainEqual(
      expect.objectContaining({ kind: "expired", id: "1.1", reason: "timeout" }),
    );
    expect(await project.tell("reply", ["Too late"])).toMatchObject({ exit: 1, code: "expired" });
  });

  test("closes when the run is cancelled", async () => {
    const project = await coordinatedProject("codex", inTurns([ASK]));
    const run = project.start(RUN);
    await run.printed(ASKED);

    expect(await project.awf(["cancel", REF])).toMatchObject({ code: 0 });

    expect(await run.finished).toMatchObject({ code: 130 });
    expect(project.harnessProcesses()).toEqual([]);
    expect((await project.inbox()).filter(({ kind }) => kind !== "route")).toMatchObject([
      { kind: "message", id: "1.1" },
      { kind: "expired", id: "1.1", reason: "cancelled" },
      { kind: "ended", outcome: "cancelled" },
    ]);
    expect(await project.tell("reply", ["Too late"])).toMatchObject({ exit: 1, code: "expired" });
  });
});

test("a terminal asks each question, and an empty answer leaves it to another holder", async () => {
  const project = await coordinatedProject(
    "claude",
    inTurns([ASK], ["wfa send --await-reply lead 'Which team?'"], [finishWithAnswer]),
  );
  const terminal = startInTmux([process.execPath, AWF_BIN, ...RUN], project);

  await expect.poll(terminal.screen).toMatch(/asks:\s+Page the on-call\?\s+reply to analyst ›/);
  terminal.enter("Sí, page them");
  await expect.poll(terminal.screen).toMatch(/asks:\s+Which team\?\s+reply to analyst ›/);
  terminal.press("Enter");
  await expect.poll(terminal.screen).toContain(`awf reply ${REF} analyst --to 1.3`);
  await project.tell("reply", ["--to", "1.3", "Storage"]);

  await expect.poll(terminal.screen).toContain("exited 0");
  expect((await project.inbox()).filter(({ kind }) => kind === "answered")).toMatchObject([
    { id: "1.1", answer: "Sí, page them", via: "terminal" },
    { id: "1.3", answer: "Storage", via: "command" },
  ]);
});
