import { answer, noAnswer } from "@awf/testing";
import { describe, expect, test } from "vitest";
import { call } from "../test-support/children.ts";
import { editedRun, go, say, waitForGo } from "../test-support/edits.ts";
import { flow } from "../test-support/flows.ts";

const wake = { wake: true, events: [go] };

describe("an edited child", () => {
  const waiting = (prompt) => (wf) =>
    call(wf, "x", async (inner) => {
      const said = await say(inner, prompt);
      await waitForGo(wf);
      return said;
    });
  const finished = (prompt, args) => async (wf) => {
    const said = await call(wf, "x", (inner) => say(inner, prompt), args);
    await waitForGo(wf);
    return said;
  };

  test("holds the run while it is under way, until an upgrade", async () => {
    const { under, done } = editedRun();
    await under(waiting("Old."));
    const { held } = await under(waiting("New."), wake);
    expect(held.why).toContain("The prompt of turn #1 of x/a in call x has changed");
    expect((await under(waiting("New."), { upgrade: true })).value).toBe("re Old.");
    expect(done).toEqual(["Old."]);
  });

  test("holds the run if it now stops short of its record", async () => {
    const { under } = editedRun();
    await under(waiting("Old."));
    const { held } = await under((wf) => call(wf, "x", (inner) => inner.stop("no")), wake);
    expect(held.why).toContain("before it reached turn #1 of x/a in call x");
  });

  test("is not run again once it has returned", async () => {
    const { under } = editedRun();
    await under(finished("Old."));
    expect((await under(finished("New."), wake)).value).toBe("re Old.");
  });

  test.each([
    ["an upgrade keeps its value", { upgrade: true }, "re Old."],
    ["--continue calls it again", {}, "re New."],
  ])("holds the run if its args have changed, and %s", async (_what, wayOut, value) => {
    const { under } = editedRun();
    await under(finished("Old.", { n: 1 }));
    const { held } = await under(finished("New.", { n: 2 }), wake);
    expect(held.why).toBe("The args of call x have changed since it returned its value.");
    expect((await under(finished("New.", { n: 2 }), wayOut)).value).toBe(value);
  });

  test("an upgrade runs an added call, and refuses one whose key has changed", async () => {
    const { under, done } = editedRun();
    const calling = (keys) => async (wf) => {
      for (const key of keys) await call(wf, key, (inner) => say(inner, key));
      await waitForGo(wf);
    };
    await under(calling(["x"]));
    await expect(under(calling(["y"]), { upgrade: true })).rejects.toThrow(/call [xy].*call [xy]/s);
    const run = await under(calling(["w", "x"]), { upgrade: true, events: [go] });
    expect([run.ending.outcome, done]).toEqual(["completed", ["x", "w"]]);
  });
});

test("a caught error is the same arg after a wake, which does not know its class", async () => {
  class BuildError extends Error {}
  const code = async (wf) => {
    const building = wf.step("build", () => Promise.reject(new BuildError("It broke.")));
    const error = await building.catch((error) => error);
    const said = await call(wf, "x", (_wf, { error }) => error.message, { error });
    await wf.sleep("later", "1h");
    return said;
  };
  expect((await flow(code, { park: true })).value).toBe("It broke.");
});

test("a key stays taken when a wake skips the stage that used it", async () => {
  const { under } = editedRun();
  const code = async (wf) => {
    await wf.stage("first", () => call(wf, "x", () => 1));
    await waitForGo(wf);
    return call(wf, "x", () => 2);
  };
  const run = await under(code, { events: [{ ...go, after: "1h" }] });
  expect(run.ending.reason).toContain('A call already has the key "x"');
});

test("a child lands its worktree, with an agent of its own to fix it, and not again after a wake", async () => {
  const run = await flow(
    async (wf) => {
      const landing = async (wf) => {
        const tree = await wf.worktree("work");
        const fixWith = await wf.agents.open({ key: "fixer", runtime: "codex", cwd: tree.cwd });
        const { landed } = await wf.land(tree, { onto: "main", fixWith });
        await wf.sleep("later", "1h");
        return landed;
      };
      return call(wf, "x", landing);
    },
    {
      park: true,
      land: { "x/work": [{ conflict: ["a.ts"] }, { landed: true }] },
      agents: { "x/fixer": [answer("Fixed.")] },
    },
  );
  expect(run.value).toBe(true);
});

describe("going on", () => {
  /** Children with the stages `one` and `two`. The second stage of `y` fails until it is mended. */
  function staged(arrange) {
    const done = [];
    let mended = false;
    const agents = {
      "*": answer(({ stage, prompt }) => {
        done.push(prompt.includes("Mind") ? `${stage}, with the message` : stage);
        return stage === "y/two" && !mended ? noAnswer.blocked() : stage;
      }),
    };
    const work = async (wf, { nap }) => {
      await wf.stage("one", () => say(wf, "One."));
      return wf.stage("two", async () => {
        if (nap) await wf.sleep("nap", "1h");
        const said = await say(wf, "Two.");
        if (said === "blocked") throw new Error("It is blocked.");
        return said;
      });
    };
    const code = (wf) => arrange(wf, (key, args) => call(wf, key, work, args));
    return {
      first: () => flow(code, { agents }),
      async again(earlier, options) {
        mended = true;
        done.length = 0;
        return { run: await flow(code, { agents, earlier, ...options }), done };
      },
    };
  }
  const keys = ["x", "y", "z"];
  const settled = (wf, each) => wf.parallel(keys, (key) => each(key), { settle: true });
  const inTurn = async (_wf, each) => [await each("x"), await each("y"), await each("z")];
  const y = ["y/one", "y/two"];
  const z = ["z/one", "z/two"];

  test.each([
    ["a retry redoes the failed child of a list", settled, { retry: true }, y],
    ["a retry redoes a failed child outside a list", inTurn, { retry: true }, [...y, ...z]],
    ["--item names an item and its call", settled, { retry: { items: ["z"] } }, z],
    ["--continue goes on in the failed child's stage", inTurn, {}, ["y/two", ...z]],
    ["--redo redoes the failed child's stage", inTurn, { redo: true }, ["y/two", ...z]],
    ["--from-stage leaves the other children alone", settled, { fromStage: "x/two" }, ["x/two"]],
    [
      "--message goes with the child's first turn",
      inTurn,
      { retry: { message: "Mind the gap." } },
      ["y/one, with the message", "y/two", ...z],
    ],
    [
      "--item names a call that has returned",
      inTurn,
      { retry: { items: ["x"] } },
      ["x/one", "x/two", ...y, ...z],
    ],
  ])("%s", async (_what, arrange, options, expected) => {
    const { first, again } = staged(arrange);
    const { run, done } = await again(await first(), options);
    expect([run.ending.outcome, done]).toEqual(["completed", expected]);
  });

  test.each([
    ["a retry", { retry: true }, [...y, "x/two", "z/two"]],
    ["--continue", {}, ["y/two", "x/two", "z/two"]],
  ])("after %s, the children that a failure cancelled go on", async (_what, options, expected) => {
    const { first, again } = staged((wf, each) =>
      wf.parallel(keys, (key) => each(key, { nap: key !== "y" })),
    );
    const failed = await first();
    expect(failed.ending).toEqual({ outcome: "failed", reason: "It is blocked.", stage: "y/two" });
    const { run, done } = await again(failed, options);
    expect([run.value, done]).toEqual([["x/two", "y/two", "z/two"], expected]);
  });

  test("one retry mends children that all failed at the same moment", async () => {
    const work = (wf) =>
      wf.stage("work", async () => {
        if ((await say(wf, "Go.")) === "blocked") throw new Error("It is blocked.");
      });
    const code = (wf) => wf.parallel(keys, (key) => call(wf, key, work));
    const earlier = await flow(code, { agents: { "*": noAnswer.blocked() } });
    const run = await flow(code, { earlier, retry: true, agents: { "*": answer("Done.") } });
    expect([earlier.ending.outcome, run.ending.outcome]).toEqual(["failed", "completed"]);
  });

  test.each([
    ["leaves a child whose stop was caught", (stopping) => stopping.catch(() => 0), []],
    ["redoes a child whose stop ended the run", (stopping) => stopping, ["Look."]],
  ])("a retry %s", async (_what, handle, expected) => {
    const { under, done } = editedRun();
    const code = async (wf) => {
      await handle(call(wf, "x", async (inner) => inner.stop(await say(inner, "Look."))));
      await say(wf, "Go on.");
      throw new Error("It broke.");
    };
    await under(code);
    done.length = 0;
    await under(code, { retry: true });
    expect(done).toEqual(expected);
  });

  test("an item of a child's list is known by the child's key", async () => {
    const listing = (wf) => wf.parallel(["lint"], () => wf.step("run", () => 1));
    const run = await flow((wf) => Promise.all(["x", "y"].map((key) => call(wf, key, listing))));
    expect(run.items.map(({ key }) => key)).toEqual(["x/lint", "y/lint"]);
  });
});
