import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { editedRun, go, say, waitForGo } from "../test-support/edits.ts";
import { ask, flow, result, withBoss } from "../test-support/flows.ts";

const plain = (run) => defineWorkflow({ meta: { name: "flow" }, run });
const statuses = ({ items }) => Object.fromEntries(items.map(({ key, status }) => [key, status]));
const byId = { key: ({ id }) => id, settle: true };
const tickets = (...ids) => ids.map((id) => ({ id }));

/** Each ticket has a turn and a push. Ticket `b` fails between them in the first attempt. */
const fixAll = (wf, step, list = tickets("a", "b", "c")) =>
  wf.parallel(
    list,
    async ({ id }) => {
      await say(wf, `Fix ${id}.`, `fixer-${id}`);
      if (id === "b" && wf.attempt === 1) throw new Error("tests fail");
      return step(wf, `push-${id}`);
    },
    byId,
  );

test("each item has a status, and a failed one its error", async () => {
  const run = await flow(
    async (wf) => {
      const { a } = await withBoss(wf);
      const lines = {
        done: () => 1,
        failed: () => Promise.reject(new Error("no")),
        waiting: () => result(a),
      };
      await wf
        .parallel(["x", "y"], (item) => (item === "x" ? lines.failed() : wf.sleep("rest", "1h")))
        .catch(() => {});
      await wf.parallel(Object.keys(lines), (name) => lines[name](), { settle: true });
    },
    { park: true, agents: { a: answer((turn) => ask(turn, "boss")) } },
  );
  expect(run.items.map(({ key, status, error }) => [key, status, error])).toEqual([
    ["x", "failed", "no"],
    ["y", "cancelled", undefined],
    ["done", "done", undefined],
    ["failed", "failed", "no"],
    ["waiting", "waiting", undefined],
  ]);
});

test("a keyed list may be reordered and grow while the run waits", async () => {
  const { done, step, under } = editedRun();
  const version =
    (...ids) =>
    async (wf) => {
      const ship = async ({ id }) => {
        const value = await step(wf, "push", id);
        if (id === "b") await waitForGo(wf);
        return value;
      };
      return wf.parallel(tickets(...ids), ship, { key: ({ id }) => id });
    };
  await under(version("a", "b"));
  const run = await under(version("c", "b", "a"), { wake: true, event: go });
  expect([run.value, done.length]).toEqual([["c", "b", "a"], 3]);
});

test.each([
  ["the same key twice", () => "same", 'both have the key "same"'],
  ["a blank key", () => " ", "not blank"],
  ["no key", () => undefined, "it gave undefined"],
])("%s is refused before any item runs", async (_, key, message) => {
  const ran = [];
  const run = await flow((wf) => wf.parallel([1, 2], (n) => ran.push(n), { key }));
  expect([run.ending.reason, ran]).toEqual([expect.stringContaining(message), []]);
});

test("a retry redoes only the failed item, from its start, in the stage around it", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain((wf) =>
    wf.stage("fix", async () => (await fixAll(wf, step)).map(({ ok }) => ok)),
  );
  const first = await under(workflow);
  expect(statuses(first)).toEqual({ a: "done", b: "failed", c: "done" });
  done.length = 0;

  const run = await under(workflow, { retry: { message: "Run the tests first." } });
  expect([run.value, statuses(run)]).toEqual([
    [true, true, true],
    { a: "done", b: "done", c: "done" },
  ]);
  expect(done).toEqual([expect.stringMatching(/^Fix b\.\n.*Run the tests first\.$/s), "push-b"]);
  expect(run.turnsOf("fixer-b")[0].n).toBe(2);
});

test("after the join, a later keyed list keeps its other items, and a plain step needs a yes", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain(async (wf) => {
    await fixAll(wf, step);
    await wf.parallel(tickets("a", "b", "c"), ({ id }) => step(wf, `note-${id}`), byId);
    await step(wf, "report");
  });
  await under(workflow);
  done.length = 0;
  await expect(under(workflow, { retry: true })).rejects.toThrow('step "report"');
  expect(done).toEqual([]);

  await under(workflow, { retry: { yes: true } });
  expect(done).toEqual(["Fix b.", "push-b", "note-b", "report"]);
});

test("a retry of a list that is not settled lets the cancelled items go on", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain((wf) =>
    wf.parallel(["a", "b"], async (id) => {
      await step(wf, `build-${id}`);
      await wf.sleep("rest", id === "a" ? "1m" : "1h");
      if (id === "a" && wf.attempt === 1) throw new Error("no");
      return id;
    }),
  );
  expect(statuses(await under(workflow))).toEqual({ a: "failed", b: "cancelled" });
  expect((await under(workflow, { retry: true })).value).toEqual(["a", "b"]);
  expect(done).toEqual(["build-a", "build-b", "build-a"]);
});

test("a named item is redone alone, and a name that no item has is refused", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain((wf) => fixAll(wf, step).then(() => null));
  await under(workflow);
  done.length = 0;
  await expect(under(workflow, { retry: { items: ["0"] } })).rejects.toThrow("Its items: a, b, c.");
  await expect(under(workflow, { retry: { items: ["a"] } })).rejects.toThrow('step "push-a"');

  const run = await under(workflow, { retry: { items: ["a"], yes: true } });
  expect([done, statuses(run).b]).toEqual([["Fix a.", "push-a"], "failed"]);
});

test("of nested lists, only the innermost failed item is redone", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain((wf) =>
    wf.parallel(["repo"], async () => {
      await step(wf, "clone");
      const failed = (await fixAll(wf, step)).find(({ ok }) => !ok);
      if (failed) throw failed.error;
    }),
  );
  expect(statuses(await under(workflow))).toMatchObject({ repo: "failed", "repo/b": "failed" });
  done.length = 0;
  expect((await under(workflow, { retry: true })).ending.outcome).toBe("completed");
  expect(done).toEqual(["Fix b.", "push-b"]);
});

test("a retry of a parked run redoes the failed item while another still waits", async () => {
  const { done, step, under } = editedRun();
  const code = (wf) =>
    wf.parallel(["fix", "wait"], (line) =>
      (line === "fix" ? fixAll(wf, step) : waitForGo(wf)).then(() => line),
    );
  await under(code);
  done.length = 0;
  const run = await under(code, { retry: true });
  expect([statuses(run), done]).toMatchObject([
    { "fix/b": "done", wait: "waiting" },
    ["Fix b.", "push-b"],
  ]);
});

test("a completed run with events cannot be retried", async () => {
  const { step, under } = editedRun();
  const code = (wf) => fixAll(wf, step).then(() => null);
  await under(code);
  await expect(under(code, { retry: true })).rejects.toThrow("completed");
});

test("a failed item stays failed in a wake, though its code would now get further", async () => {
  const { done, step } = editedRun();
  const run = await testWorkflow(
    plain(async (wf) => {
      const settled = await fixAll(wf, step, tickets("b"));
      await wf.sleep("rest", "1h");
      return settled.map(({ error }) => error.message);
    }),
    { park: true, agents: { "*": answer("ok") } },
  );
  expect([run.value, done]).toEqual([["tests fail"], []]);
});

test("items whose steps threw at the same moment all get another try from one retry", async () => {
  const { under } = editedRun();
  const fetch = (wf) =>
    wf.step("fetch", () => {
      if (wf.attempt === 1) throw new Error("offline");
      return "ok";
    });
  const workflow = plain((wf) => wf.parallel(["a", "b", "c"], () => fetch(wf)));
  expect(statuses(await under(workflow))).toEqual({ a: "failed", b: "cancelled", c: "cancelled" });
  expect((await under(workflow, { retry: true })).value).toEqual(["ok", "ok", "ok"]);
});

test.each([
  ["leaves out a list", (failed) => failed.length > 0, {}, ["Fix b.", "push-b", "merge-b"]],
  [
    "adds a labelled list",
    (failed) => failed.length === 0,
    { label: "tell" },
    ["Fix b.", "push-b", "tell-b", "merge-b"],
  ],
])(
  "a later list keeps its items when the retried code %s before it",
  async (_, tells, more, redone) => {
    const { done, step, under } = editedRun();
    const workflow = plain(async (wf) => {
      const settled = await fixAll(wf, step);
      const [good, failed] = [true, false].map((ok) =>
        tickets("a", "b", "c").filter((_, at) => settled[at].ok === ok),
      );
      if (tells(failed))
        await wf.parallel(tickets("b"), ({ id }) => step(wf, `tell-${id}`), { ...byId, ...more });
      await wf.parallel(good, ({ id }) => step(wf, `merge-${id}`), byId);
      await wf.sleep("rest", "1h");
    });
    await under(workflow);
    done.length = 0;
    const run = await under(workflow, { retry: { yes: true }, park: true });
    expect([run.ending.outcome, done]).toEqual(["completed", redone]);
    expect(run.items.map(({ status }) => status)).toEqual(Array(redone.length + 3).fill("done"));
  },
);

test("a keyed list inside a later item grows by the retried key, and the rest of that item stands", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain(async (wf) => {
    const settled = await fixAll(wf, step);
    const good = tickets("a", "b", "c").filter((_, at) => settled[at].ok);
    const deploy = async (zone) => {
      await wf.parallel(good, ({ id }) => step(wf, `deploy-${zone}-${id}`), byId);
      await step(wf, `announce-${zone}`);
    };
    await wf.parallel(["eu", "us"], deploy, { key: String });
  });
  await under(workflow);
  done.length = 0;
  expect((await under(workflow, { retry: true })).ending.outcome).toBe("completed");
  expect(done).toEqual(["Fix b.", "push-b", "deploy-eu-b", "deploy-us-b"]);
});

test("a later list follows the key of the retried item's parent, not of the item itself", async () => {
  const { done, step, under } = editedRun();
  const workflow = plain(async (wf) => {
    const fix = async (repo) => {
      const failed = repo === "api" && (await fixAll(wf, step)).find(({ ok }) => !ok);
      if (failed) throw failed.error;
    };
    const options = { key: String, settle: true };
    const settled = await wf.parallel(["api", "b"], fix, options);
    await wf.parallel(
      ["api", "b"],
      (repo, at) => settled[at].ok && step(wf, `ship-${repo}`),
      options,
    );
  });
  await under(workflow);
  done.length = 0;
  expect((await under(workflow, { retry: true })).ending.outcome).toBe("completed");
  expect(done).toEqual(["Fix b.", "push-b", "ship-api"]);
});
