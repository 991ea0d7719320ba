import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { ask, flow, gate, HOUR, items, result } from "../test-support/flows.ts";

async function team(wf, key = "w") {
  const tree = await wf.worktree(key);
  const open = (role) =>
    wf.agents.open({ key: `${key}.${role}`, runtime: "claude", cwd: tree.cwd });
  const [dev, reviewer] = [await open("dev"), await open("reviewer")];
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
  return { tree, dev, reviewer, lead };
}

async function ticket(wf, key = "w", prompt = "api") {
  const { dev, reviewer } = await team(wf, key);
  const work = await result(dev, { prompt });
  await result(reviewer, { prompt: `Review ${work}` });
  return work;
}

/** The last line of its prompt names its questions. It writes a file for each answer or guess. */
const dev = answer(async (turn) => {
  const made = [];
  for (const topic of turn.prompt.split("\n").at(-1).split(" ")) {
    const sent = await turn.send("lead", topic, { awaitReply: true, assume: `${topic}-guess` });
    made.push(sent.kind === "assumed" ? `${topic}-guess` : sent.text);
    if (existsSync(join(turn.cwd, ".git"))) writeFileSync(join(turn.cwd, made.at(-1)), "");
  }
  return made.join(" ");
});
const agents = { "*.dev": dev, "*.reviewer": answer("Fine.") };

/** Gives each topic its `[text, after]` answers in turn. */
function answering(replies) {
  const lead = (event) => {
    const [text, after] = (event.kind === "message" && replies[event.text]?.shift()) || [];
    return text && event.reply(text, { after });
  };
  return { agents, park: true, participants: { lead } };
}

function project() {
  const repository = scratchRepository({ base: "" });
  const folder = (key) => join(repository.path, ".awf/worktrees/flow/test", key);
  const own = (names) => names.filter((name) => !["base", ".git"].includes(name)).sort();
  return {
    repository,
    folder,
    cwd: repository.path,
    files: (key) => own(readdirSync(folder(key))),
    filesAt: (ref) => own(repository.git("ls-tree", "--name-only", ref).split("\n")),
  };
}

const outcomes = (run) => items(run, "assumption-ended").map(({ outcome }) => outcome);
const asked = (run) => items(run, "message").map(({ text }) => text);

test.each([
  ["the run", (wf) => ticket(wf)],
  ["a stage", (wf) => wf.stage("build", { result: { type: "string" } }, () => ticket(wf))],
  ["an item", async (wf) => (await wf.parallel([1], () => ticket(wf)))[0]],
  [
    "a child",
    (wf) => wf.call(defineWorkflow({ meta: { name: "child" }, run: (child) => ticket(child) })),
  ],
])("an overruling takes %s back to the question, which is not asked again", async (_, code) => {
  const run = await flow(code, answering({ api: [["new", "8h"]] }));
  expect(run.value).toBe("new");
  expect(asked(run)).toEqual(["api"]);
  const reviews = run.prompts.filter(({ agent }) => agent.endsWith("reviewer"));
  expect(reviews.map(({ text }) => text.includes("has been undone"))).toEqual([false, true]);
});

test("the files and the branch go back, the old work is at the ref, and other items stay", async () => {
  const { cwd, files, filesAt, repository } = project();
  const code = (wf) =>
    wf.parallel(["a", "b"], async (key) => {
      const { tree, dev } = await team(wf, key);
      const scratch = await wf.worktree(`${key}-scratch`);
      const work = await result(dev, { prompt: key });
      await wf.land(tree, { onto: tree.branch, message: work });
      for (const { cwd } of [tree, scratch])
        await wf.exec(["touch", `${work}.built`], { cwd, undoable: true });
    });
  const run = await flow(code, { cwd, ...answering({ a: [["new", "8h"]] }) });

  const [{ savedAt }] = items(run, "assumption-ended");
  expect(filesAt(savedAt)).toEqual(["a-guess", "a-guess.built"]);
  expect(files("a")).toEqual(["new", "new.built"]);
  expect(files("a-scratch")).toEqual(["new.built"]);
  expect(files("b")).toEqual(["b-guess", "b-guess.built"]);
  expect(repository.git("log", "--branches", "--format=%s")).not.toContain("a-guess");
  expect(run.turnsOf("b.dev")).toHaveLength(1);
  expect(run.promptsOf("a.dev").at(-1).text).toMatch(
    new RegExp(`> a-guess\n.*overruled.*\n> new\n[^]*${savedAt}[^]*Your task, again:\na\n`),
  );
});

test("a worktree that would start from the guess is made only once that is settled", async () => {
  const { cwd, files } = project();
  const code = async (wf) => {
    const { tree, dev } = await team(wf);
    await result(dev, { prompt: "api" });
    await wf.land(tree, { onto: tree.branch });
    await wf.worktree("copy", { base: tree.branch });
  };
  await flow(code, { cwd, ...answering({ api: [["new", "8h"]] }) });
  expect(files("copy")).toEqual(["new"]);
});

test.each([
  ["another worktree's own branch", {}],
  ["a branch that the code named", { branch: "release" }],
])("a landing on %s is no mere commit of the guess, and waits", async (_, options) => {
  const code = async (wf) => {
    const tree = await wf.worktree(options.branch ? "w" : "other", options);
    const start = wf.now();
    await result((await team(wf)).dev, { prompt: "api" });
    await wf.land(tree, { onto: tree.branch });
    return wf.now() - start;
  };
  const land = { "*": { landed: true } };
  const run = await flow(code, { land, ...answering({ api: [["api-guess", "8h"]] }) });
  expect(run.value).toBe(8 * HOUR);
});

test("another item neither starts from the guess's git branch, nor lands where a restore would undo that", async () => {
  const { cwd, files } = project();
  const code = async (wf) => {
    const { tree, dev } = await team(wf);
    const side = await wf.worktree("side");
    await wf.exec(["touch", "landed"], { cwd: side.cwd });
    const codes = [
      async () => (await result(dev)) === "assumed" && wf.land(tree, { onto: tree.branch }),
      () => wf.sleep("later", "1h").then(() => wf.worktree("copy", { base: tree.branch })),
      () => wf.sleep("later", "1h").then(() => wf.land(side, { onto: tree.branch })),
    ];
    await wf.parallel(codes, (each) => each());
  };
  const guessing = answer(async (turn) => {
    const { kind } = await turn.send("lead", "api", { awaitReply: true, assume: "api-guess" });
    if (kind === "assumed") writeFileSync(join(turn.cwd, "api-guess"), "");
    return kind;
  });
  const scripts = { ...answering({ api: [["new", "8h"]] }), agents: { "*.dev": guessing } };
  // The run stays live, so that the others are already waiting when the files go back.
  await flow(code, { cwd, ...scripts, park: false });
  expect(files("copy")).not.toContain("api-guess");
  expect(files("side")).not.toContain("api-guess");
  expect(files("w")).toEqual(["landed"]);
});

const twice = {
  "one turn": (wf) => ticket(wf, "w", "x y"),
  "two turns": async (wf) => {
    const { dev } = await team(wf);
    return `${await result(dev, { prompt: "x" })} ${await result(dev, { prompt: "y" })}`;
  },
};

test.each(Object.keys(twice))(
  "two assumptions in %s: the later is overruled first",
  async (how) => {
    const { cwd, files } = project();
    const replies = {
      x: [["x1", "2h"]],
      y: [
        ["y1", "1h"],
        ["y2", "1h"],
      ],
    };
    const run = await flow(twice[how], { cwd, ...answering(replies) });
    expect(run.value).toBe("x1 y2");
    expect(asked(run)).toEqual(["x", "y", "y"]);
    expect(files("w")).toEqual(["x1", "y2"]);
    const told = run.promptsOf("w.dev").find(({ text }) => text.includes("> x1"));
    expect(told.text).toMatch(/later questions are withdrawn.*\n- to lead: "y"/);
  },
);

test.each(Object.keys(twice))(
  "two assumptions in %s: the earlier is overruled first",
  async (how) => {
    const replies = { x: [["x1", "1h"]], y: [[], ["y-guess", "1h"]] };
    const run = await flow(twice[how], answering(replies));
    expect(run.value).toBe("x1 y-guess");
    expect(outcomes(run)).toEqual(["overruled", "withdrawn", "confirmed"]);
  },
);

test("a started turn is redone, and a step that began before the question is not", async () => {
  let deploys = 0;
  const assumed = gate();
  const releasing = answer((turn) => dev.produce(turn).finally(assumed.release));
  const run = await flow(
    async (wf) => {
      const { dev } = await team(wf);
      const [{ outcome }] = await Promise.all([
        dev.start({ prompt: "api" }),
        wf.step("deploy", () => assumed.opened.then(() => ++deploys)),
      ]);
      return outcome.value;
    },
    { ...answering({ api: [["new", "8h"]] }), agents: { "*.dev": releasing } },
  );
  expect([run.value, deploys]).toEqual(["new", 1]);
});

test("an operation that the dropped work left open ends, with its question and its route", async () => {
  const run = await flow(
    async (wf) => {
      const { dev, reviewer, lead } = await team(wf);
      const work = await result(dev, { prompt: "api" });
      if (work === "new") return result(reviewer, { prompt: "new" });
      await wf.messages.allow({ from: reviewer, to: lead, purpose: "Doubts." });
      return result(reviewer, { prompt: "old" });
    },
    {
      ...answering({ api: [["new", "8h"]] }),
      agents: {
        "*.dev": dev,
        "*.reviewer": answer(
          async (turn) => (await turn.send("lead", "Sure?", { awaitReply: true })).kind,
        ),
      },
    },
  );
  expect(run.value).toBe("refused");
  expect(items(run, "expired")).toHaveLength(1);
});

test("a pass of the event loop is redone for its own event", async () => {
  const run = await testWorkflow(
    defineWorkflow({
      meta: { name: "loop" },
      events: { go: z.object({ topic: z.string() }) },
      async run(wf) {
        const { dev } = await team(wf);
        const done = wf.state("done", []);
        while (done.get().length < 2) {
          for (const { data } of await wf.receive())
            await done.set([...done.get(), await result(dev, { prompt: data.topic })]);
        }
        return done.get();
      },
    }),
    {
      ...answering({ x: [["x1", "8h"]], y: [["y1", "1h"]] }),
      event: { name: "go", data: { topic: "x" } },
      events: [{ name: "go", data: { topic: "y" }, after: "1h" }],
    },
  );
  expect(run.value).toEqual(["x1", "y1"]);
});

test("the answer outlives a failure of the turn that was given it", async () => {
  const code = async (wf) => {
    const work = await result((await team(wf)).dev, { prompt: "api" });
    if (work === "unanswered") throw new Error(work);
    return work;
  };
  const failing = answer((turn) =>
    turn.prompt.includes("overruled") ? noAnswer.silent() : dev.produce(turn),
  );
  const earlier = await flow(code, {
    ...answering({ api: [["new", "8h"]] }),
    agents: { ...agents, "*.dev": failing },
  });
  const run = await flow(code, { earlier, agents });
  expect(run.value).toBe("new");
});

test("the answer follows its task through an upgrade that adds a turn before it", async () => {
  const item = async (wf, adds) => {
    const { dev, reviewer, lead } = await team(wf);
    await wf.messages.allow({ from: reviewer, to: lead, purpose: "Doubts." });
    if (adds) await result(dev, { prompt: "Say hello." });
    if ((await result(dev, { prompt: "api" })) !== "unanswered") return;
    throw new Error(await result(reviewer));
  };
  const code = (adds) => (wf) => wf.parallel([0], () => item(wf, adds));
  const failing = answer((turn) =>
    turn.prompt.includes("overruled") ? noAnswer.silent() : dev.produce(turn),
  );
  const parked = await flow(code(false), {
    ...answering({ api: [["new", "8h"]] }),
    agents: { "*.dev": failing, "*.reviewer": answer((turn) => ask(turn, "lead")) },
  });
  const done = { agents: { "*": answer("Done.") } };
  const participants = { lead: (event) => event.kind === "message" && event.reply("Give up.") };
  const failed = await flow(code(true), { earlier: parked, upgrade: true, participants, ...done });
  expect(failed.ending.outcome).toBe("failed");
  const run = await flow(code(true), { earlier: failed, retry: true, ...done });
  expect(run.promptsOf("w.dev").at(-1).text).toMatch(/> new\n.*Your task, again:\napi/s);
});

test("once the checkpoint has left the repository, a retry goes on from the question's commit", async () => {
  const { cwd, files, filesAt, repository } = project();
  const code = async (wf) => {
    const { tree, dev } = await team(wf);
    await wf.exec(["touch", "loose"], { cwd: tree.cwd });
    const work = await result(dev, { prompt: "api" });
    await wf.land(tree, { onto: tree.branch, message: work });
    return work;
  };
  const cleanUp = answer(async (turn) => {
    const work = await dev.produce(turn);
    for (const ref of repository.git("for-each-ref", "--format=%(refname)", "refs/awf").split("\n"))
      if (ref) repository.git("update-ref", "-d", ref);
    repository.git("prune", "--expire=now");
    return work;
  });
  const earlier = await flow(code, {
    cwd,
    ...answering({ api: [["new", "8h"]] }),
    agents: { "*.dev": cleanUp },
  });
  expect(earlier.ending.held.why).toContain("Retry the run");

  const run = await flow(code, { earlier, agents, retry: true });
  expect([run.value, files("w")]).toEqual(["new", ["new"]]);
  expect(filesAt(items(earlier, "assumption-ended")[0].savedAt)).toEqual(["api-guess", "loose"]);
  expect(repository.git("log", "--branches", "--format=%s")).not.toContain("api-guess");
});

test("a restore that fails holds the run, and a retry finishes it", async () => {
  const { cwd, files, repository } = project();
  const blocker = () => {
    const [ref] = repository.git("for-each-ref", "--format=%(refname)", "refs/awf").split("\n");
    return join(cwd, ".git", ref, "..", "overruled-1.1", "in-the-way.lock");
  };
  const code = async (wf) => {
    const work = await ticket(wf);
    // git cannot make a ref where a folder has files.
    const block = () => scratchFolder(join(blocker(), "..")).write({ "in-the-way.lock": "" });
    if (work !== "new") await wf.step("block", { undoable: true }, () => void block());
    return work;
  };
  const earlier = await flow(code, { cwd, ...answering({ api: [["new", "8h"]] }) });
  expect(earlier.ending.held).toMatchObject({ code: "worktree" });
  expect(earlier.turnsOf("w.dev")).toHaveLength(1);

  rmSync(blocker());
  const run = await flow(code, { earlier, agents, retry: true });
  expect(run.value).toBe("new");
  expect(files("w")).toEqual(["new"]);
});

test.each([
  ["--redo", { redo: true }, "api"],
  ["a retry of its item", { retry: { items: ["0"] } }, "api"],
  ["a --continue with a changed prompt", {}, "other"],
  ["an upgrade that drops its turn", { upgrade: true }, undefined],
])("%s withdraws an open assumption, and restores its files", async (_, how, prompt) => {
  const { cwd, files } = project();
  const code = (text) => (wf) =>
    wf.parallel([0], () => (text ? ticket(wf, "w", text) : team(wf).then(() => 1)));
  const earlier = await flow(code("api"), { cwd, agents, park: true });
  expect(files("w")).toEqual(["api-guess"]);
  const run = await flow(code(prompt), { earlier, ...how, agents: { "*": answer("Done.") } });
  expect(run.ending.outcome).toBe("completed");
  expect(outcomes(run)).toEqual(["withdrawn"]);
  expect(files("w")).toEqual([]);
});

test("a --continue goes back to a question that lapsed, and releases no guess", async () => {
  const { cwd, files } = project();
  const code = (timeout) => (wf) =>
    wf.stage("build", { timeout, result: { type: "string" } }, () => ticket(wf));
  const earlier = await flow(code("1h"), { cwd, agents });
  expect(outcomes(earlier)).toEqual(["lapsed"]);
  const run = await flow(code("9h"), { earlier, ...answering({ api: [["new", "1h"]] }) });
  expect(run.value).toBe("new");
  expect(asked(run)).toEqual(["api", "api"]);
  expect(files("w")).toEqual(["new"]);
});

test("--from-stage withdraws an open assumption, and restores its files", async () => {
  const { cwd, files } = project();
  const code = (wf) => wf.stage("build", { result: { type: "string" } }, () => ticket(wf));
  const earlier = await flow(code, { cwd, agents, park: true });
  const run = await flow(code, { earlier, fromStage: "build", agents: { "*": answer("Done.") } });
  expect([run.value, outcomes(run), files("w")]).toEqual(["Done.", ["withdrawn"], []]);
});

const places = {
  "the run": (_wf, code) => code(),
  "a live item": async (wf, code) => (await wf.parallel([0], code))[0],
};
const inPlace = (place, code, options) =>
  flow((wf) => places[place](wf, () => code(wf)), { ...options, park: place === "the run" });

test.each(Object.keys(places))(
  "in %s, an agent that the dropped code closed works again",
  async (place) => {
    const code = async (wf) => {
      const { dev, reviewer } = await team(wf);
      const work = await result(dev, { prompt: "api" });
      const review = await result(reviewer, { prompt: work });
      await reviewer.close();
      return [work, review];
    };
    const run = await inPlace(place, code, answering({ api: [["new", "8h"]] }));
    expect(run.value).toEqual(["new", "Fine."]);
  },
);

test.each(Object.keys(places))(
  "in %s, nobody reads a message of the dropped work",
  async (place) => {
    const code = async (wf) => {
      const { dev, reviewer, lead } = await team(wf);
      await wf.messages.allow({ from: dev, to: reviewer, purpose: "News." });
      await wf.messages.allow({ from: reviewer, to: lead, purpose: "Doubts." });
      const doubting = reviewer.start({ prompt: "Doubt." });
      await wf.sleep("the doubt", "1m");
      const work = await result(dev, { prompt: "api" });
      await doubting;
      return work;
    };
    const run = await inPlace(place, code, {
      ...answering({
        api: [["new", "1h"]],
        "Sure?": [
          ["Yes", "2h"],
          ["Yes", "2h"],
        ],
      }),
      agents: {
        "*.dev": answer(async (turn) => {
          const work = await dev.produce(turn);
          await turn.send("w.reviewer", `I built ${work}`);
          return work;
        }),
        "*.reviewer": answer(
          async (turn) => (await turn.send("lead", "Sure?", { awaitReply: true })).kind,
        ),
      },
      messages: { "*.reviewer": () => undefined },
    });
    expect(run.value).toBe("new");
    const read = run
      .promptsOf("w.reviewer")
      .map(({ text }) => text)
      .join();
    expect(read).toContain("I built new");
    expect(read).not.toContain("I built api-guess");
  },
);

test("an overruling stops a turn that began in the worktree before the question", async () => {
  const { cwd } = project();
  const code = async (wf) => {
    const { dev, reviewer } = await team(wf);
    const beside = reviewer.start({ prompt: "Tidy up.", timeout: "1h" });
    return [await result(dev, { prompt: "api" }), (await beside).outcome.value];
  };
  const run = await flow(code, {
    ...answering({ api: [["new", "1m"]] }),
    agents: { ...agents, "*.reviewer": [noAnswer.hang(), answer("Tidied.")] },
    cwd,
  });

  expect(run.value).toEqual(["new", "Tidied."]);
  expect(Date.parse(run.inbox.at(-1).at) - Date.parse(run.inbox[0].at)).toBeLessThan(HOUR);
});
