import { rmSync } from "node:fs";
import { join } from "node:path";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer, noAnswer } from "@awf/testing";
import { Moment, tool } from "@awf/workflow";
import { expect, test } from "vitest";
import {
  asks,
  asksThen,
  flow,
  hoursOf,
  openIn,
  play,
  sideBySide,
  team,
} from "../test-support/assumptions.ts";
import { gate } from "../test-support/flows.ts";
import { logOf } from "../test-support/worktrees.ts";

const tidy = async (dev, more) => (await dev.run({ prompt: "Tidy.", ...more })).outcome.value;
const inItem = async (wf, code) => (await sideBySide(wf, code))[0];
const exec = { "*": { stdout: "" } };
const told = (result) => result.message ?? result.reason ?? result.kind;

test("a tool is refused unless it is undoable, and then it may do only what is", async () => {
  const run = await play(
    flow((wf) =>
      inItem(wf, async () => {
        const define = (undoable, handler) => tool({ description: "A tool.", undoable, handler });
        const tools = {
          deploy: define(undefined, () => "deployed"),
          lint: define(true, () => wf.exec("lint")),
          tell: define(true, () => lead.post("Done.")),
        };
        const { dev, lead } = await team(wf, "dev", { tools });
        return tidy(dev);
      }),
    ),
    {
      exec,
      agents: {
        dev: asksThen(async (turn) => {
          const results = [];
          for (const name of ["deploy", "lint", "tell"]) results.push(told(await turn.tool(name)));
          return results.join("\n");
        }),
      },
    },
  );
  expect(run.value.split("\n").filter(Boolean)).toEqual([
    expect.stringContaining("The tool deploy cannot be used yet"),
    "returned",
    expect.stringContaining("A tool, a hook or a check cannot wait"),
  ]);
});

test("a check's commands go on, and a hook's post is refused and logged", async () => {
  const run = await play(
    flow((wf) =>
      inItem(wf, async () => {
        const elapsed = hoursOf(wf);
        const { dev, lead } = await team(wf);
        dev.hooks.on(Moment.STOP, () => lead.post("Stopped."));
        await tidy(dev, { check: () => wf.exec("npm test") });
        return elapsed();
      }),
    ),
    { exec, cwd: scratchRepository().path },
  );
  expect(run.value).toBe(0);
  expect(run.commands).toHaveLength(1);
  expect(run.inbox.map(({ kind }) => kind)).not.toContain("post");
  expect(logOf(run)).toContainEqual(
    expect.stringMatching(/^A hook of dev threw: This call cannot/),
  );
});

test("no message passes in or out of the worktree, but one passes within it", async () => {
  const sendTo = (turn, peer) => turn.send(peer, "Hello.").then(told);
  const run = await play(
    flow(async (wf) => {
      const { dev, tree } = await team(wf);
      const [inside, outside] = [await openIn(wf, "in", tree.cwd), await openIn(wf, "out")];
      for (const peer of [inside, outside])
        await wf.messages.allow({ between: [dev, peer], purpose: "Talk." });
      return sideBySide(
        wf,
        () => tidy(dev),
        () => wf.sleep("later", "1h").then(() => tidy(outside)),
      );
    }),
    {
      messages: { in: () => undefined },
      agents: {
        dev: asksThen(async (turn) => `${await sendTo(turn, "in")}, ${await sendTo(turn, "out")}`),
        out: answer((turn) => sendTo(turn, "dev")),
      },
    },
  );
  expect(run.value).toEqual([
    expect.stringMatching(/^sent, .*You cannot message out now/),
    expect.stringContaining("You cannot message dev now"),
  ]);
});

test.each([
  ["inside a step", (wf, { dev }) => wf.step("work", () => tidy(dev))],
  [
    "using the worktree dev",
    async (wf, { dev, tree: { cwd } }) => {
      const other = () => wf.exec("ls", { cwd }).then(() => wf.sleep("on", "2h"));
      return (await sideBySide(wf, () => wf.sleep("a", "1h").then(() => tidy(dev)), other))[0];
    },
  ],
])("`--assume` is refused where the reason is: %s", async (reason, work) => {
  const run = await play(
    flow(async (wf) => work(wf, await team(wf))),
    { exec },
  );
  expect(run.value).toContain(reason);
  expect(run.value).toContain("Ask without --assume");
});

test.each([
  [false, "Ask without --assume"],
  [true, "assumed"],
])("beside the branch's own running command (undoable: %s), it is: %s", async (undoable, said) => {
  const [started, asked] = [gate(), gate()];
  const run = await play(
    flow(async (wf) => {
      const { dev, tree } = await team(wf);
      const command = wf.exec("deploy", { cwd: tree.cwd, undoable });
      await started.opened;
      const value = await tidy(dev).finally(asked.release);
      return command.then(() => value);
    }),
    {
      exec: {
        deploy() {
          started.release();
          return asked.opened.then(() => ({}));
        },
      },
    },
  );
  expect(run.value).toContain(said);
});

test("earlier work of the code around the branch, or of a finished item, is no obstacle", async () => {
  const run = await play(
    flow(async (wf) => {
      const { dev, tree } = await team(wf);
      const list = () => wf.exec("ls", { cwd: tree.cwd });
      await list();
      await inItem(wf, list);
      return inItem(wf, () => tidy(dev));
    }),
    { exec },
  );
  expect(run.value).toBe("assumed");
});

test("an agent waits for the answer if other work has entered its worktree during the delay", async () => {
  const run = await play(
    flow(async (wf) => {
      const { dev, tree } = await team(wf, "dev", {}, { after: "2h" });
      const other = async () => {
        await wf.sleep("a", "1h");
        await wf.exec("ls", { cwd: tree.cwd });
        await wf.sleep("b", "2h");
      };
      return (await sideBySide(wf, () => tidy(dev), other))[0];
    }),
    { exec },
  );
  expect(run.value).toBe("replied");
  expect(logOf(run)).toContainEqual(expect.stringMatching(/^dev waits for .* using the worktree/));
});

test("an agent waits for the answer if no checkpoint can be saved", async () => {
  const breaksGit = answer(async (turn) => {
    rmSync(join(turn.cwd, ".git"));
    return (await turn.send("lead", "Keep it?", { awaitReply: true, assume: "Keep" })).kind;
  });
  const run = await play(
    flow(async (wf) => tidy((await team(wf)).dev)),
    {
      cwd: scratchRepository().path,
      agents: { dev: breaksGit },
    },
  );
  expect(run.value).toBe("replied");
  expect(logOf(run)).toContainEqual(
    expect.stringMatching(/^dev waits for .* No checkpoint of dev/),
  );
});

test("no turn starts under an overruled assumption, though another item's turn delays the rewind", async () => {
  const run = await play(
    flow(async (wf) => {
      const { dev, tree } = await team(wf);
      const reviewer = await openIn(wf, "reviewer", tree.cwd);
      const slow = await openIn(wf, "slow");
      const own = async () => {
        const done = await tidy(dev);
        await wf.sleep("nap", "2h");
        await reviewer.run({ prompt: `Review: ${done}` });
      };
      await sideBySide(
        wf,
        () => wf.stage("work", own),
        () => tidy(slow, { timeout: "5h" }),
      );
    }),
    {
      agents: { dev: [asks, answer("removed")], slow: noAnswer.hang() },
      participants: { lead: (it) => it.kind === "message" && it.reply("Remove", { after: "1h" }) },
    },
  );
  expect(run.turnsOf("reviewer").map(({ prompt }) => prompt)).toEqual(["Review: removed"]);
});

test.each([
  ["an item", inItem, false],
  ["a stage", (wf, code) => wf.stage("work", { result: { type: "string" } }, code), false],
  [
    "a stage of a woken run",
    (wf, code) => wf.stage("work", { result: { type: "string" } }, code),
    true,
  ],
])("an overruling stops a turn that is under way in %s", async (_where, around, park) => {
  const run = await play(
    flow(async (wf) => {
      const elapsed = hoursOf(wf);
      await wf.sleep("first", "1h");
      const value = await around(wf, async () => {
        const { dev, tree } = await team(wf);
        const done = await tidy(dev);
        if (done === "assumed") await tidy(await openIn(wf, "slow", tree.cwd), { timeout: "5h" });
        return done;
      });
      return [value, elapsed()];
    }),
    {
      park,
      agents: { dev: [asks, answer("removed")], slow: noAnswer.hang() },
      participants: { lead: (it) => it.kind === "message" && it.reply("Remove", { after: "1h" }) },
    },
  );
  expect(run.value).toEqual(["removed", 2]);
  expect(run.turnsOf("slow")).toHaveLength(1);
});

test("`--assume` is refused while an agent outside the worktree waits for a reply", async () => {
  const run = await play(
    flow(async (wf) => {
      const { dev } = await team(wf);
      const outside = await openIn(wf, "out");
      await wf.messages.allow({ between: [dev, outside], purpose: "Talk." });
      return (
        await sideBySide(
          wf,
          () => tidy(dev),
          () => tidy(outside),
        )
      )[0];
    }),
    {
      messages: { out: () => undefined },
      agents: {
        out: noAnswer.silent(),
        dev: answer(async (turn) => {
          void turn.send("out", "Which API?", { awaitReply: true });
          return told(await turn.send("lead", "Keep it?", { awaitReply: true, assume: "Keep" }));
        }),
      },
    },
  );
  expect(run.value).toContain("dev is waiting for a reply from out");
});
