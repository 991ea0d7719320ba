import { readdir } from "node:fs/promises";
import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import { define, editedRun, go, ping, say, waitForGo } from "../test-support/edits.ts";
import { flow, gate, open, result } from "../test-support/flows.ts";

const later = { events: [{ ...go, after: "2h" }] };

test("a loop on wf.usage takes the same path in a wake", async () => {
  const { done, step, under } = editedRun();
  const run = await under(async (wf) => {
    while (wf.usage().length < 2) await say(wf, "Work.");
    await step(wf, "push");
    await waitForGo(wf);
    return wf.attempt;
  }, later);
  expect([run.value, done]).toEqual([2, ["Work.", "Work.", "push"]]);
});

test("a line is logged once however many wakes follow, and twice if the code logs it twice", async () => {
  const run = await flow(
    async (wf) => {
      wf.log("x");
      for (const _ of [1, 2, 3]) {
        wf.log("again");
        await wf.sleep("rest", "1h");
      }
      return wf.attempt;
    },
    { park: true },
  );
  expect(run.value).toBe(4);
  expect(run.logs.map(({ message }) => message)).toEqual(["x", "again", "again", "again"]);
});

test("Promise.all branches that share a step's name get their own results back", async () => {
  const seen = [];
  await testWorkflow(
    define(async (wf) => {
      const secondRead = gate();
      const line = async (name, slow) => {
        await wf.step(`slow-${name}`, slow);
        const read = await wf.step("read", () => name);
        secondRead.release();
        return read;
      };
      seen.push(
        await Promise.all([line("x", () => secondRead.opened), line("y", () => undefined)]),
      );
      await waitForGo(wf);
    }),
    later,
  );
  expect(seen).toEqual([
    ["x", "y"],
    ["x", "y"],
  ]);
});

test("a Promise.race of steps has the same winner in a wake", async () => {
  const seen = [];
  await testWorkflow(
    define(async (wf) => {
      const slow = wf.step("slow", () => readdir(".").then(() => "slow"));
      seen.push(await Promise.race([slow, wf.step("quick", () => "quick")]));
      await slow;
      await waitForGo(wf);
    }),
    later,
  );
  expect(seen).toEqual(["quick", "quick"]);
});

class NotFound extends Error {
  constructor(path) {
    super(`no ${path}`, { cause: new RangeError("too far") });
    this.path = path;
  }
}

async function caughtInBoth(thrown, options = {}) {
  const seen = [];
  await testWorkflow(
    define(async (wf) => {
      seen.push(
        await wf.step("fetch", options, () => Promise.reject(thrown)).catch((error) => error),
      );
      await waitForGo(wf);
    }),
    later,
  );
  expect(seen).toHaveLength(2);
  return seen[1];
}

test("a replayed error has its built-in class, its own fields and its cause", async () => {
  const thrown = Object.assign(new TypeError("bad", { cause: new RangeError("far") }), {
    status: 404,
  });
  const error = await caughtInBoth(thrown);
  expect(error).toBeInstanceOf(TypeError);
  expect(error).toMatchObject({ message: "bad", status: 404 });
  expect(error.cause).toBeInstanceOf(RangeError);
});

test("a thrown value that is no error comes back as it was", async () => {
  expect(await caughtInBoth({ status: 404 })).toEqual({ status: 404 });
});

test("`errors` gives a replayed error the workflow's own class", async () => {
  const error = await caughtInBoth(new NotFound("a.txt"), { errors: [NotFound] });
  expect(error).toBeInstanceOf(NotFound);
  expect(error).toMatchObject({ message: "no a.txt", path: "a.txt" });
});

test.each([
  ["escapes", (error) => Promise.reject(error)],
  ["takes another path", (_error, wf) => wf.step("alert", () => undefined)],
])(
  "an error that %s for want of its class holds the run, and names the option",
  async (_, otherwise) => {
    const { done, step, under } = editedRun();
    const version = (options) => async (wf) => {
      try {
        await wf.step("fetch", options, () => Promise.reject(new NotFound("a.txt")));
      } catch (error) {
        await (error instanceof NotFound ? step(wf, "create") : otherwise(error, wf));
      }
      return (await waitForGo(wf)).key;
    };
    expect((await under(version({}), later)).held).toMatchObject({
      why: expect.stringContaining("{ errors: [NotFound] }"),
      next: "awf tick",
    });
    expect((await under(version({ errors: [NotFound] }), { wake: true })).value).toBe("go");
    expect(done).toEqual(["create"]);
  },
);

test.each([
  ["stage", (wf, fn) => wf.stage("try", { timeout: "1h" }, fn)],
  ["parallel", (wf, fn) => wf.parallel([1], fn, { timeout: "1h" })],
])("a caught failure of a %s is the same after its deadline", async (_, around) => {
  const { done, under } = editedRun();
  const seen = [];
  await under(async (wf) => {
    const fails = async () => Promise.reject(new Error(await say(wf, "Try.")));
    seen.push(await around(wf, fails).catch(({ message }) => message));
    await waitForGo(wf);
  }, later);
  expect([seen, done]).toEqual([["re Try.", "re Try."], ["Try."]]);
});

test("connecting in each pass of a select gives the same participant", async () => {
  const run = await testWorkflow(
    define(async (wf) => {
      const connected = new Set();
      for await (const { ping } of wf.select({ ping: wf.signal("ping") })) {
        connected.add(await wf.participants.connect({ key: "owner" }));
        if (ping.data.n === 2) return connected.size;
      }
    }),
    { event: { name: "ping", data: { n: 1 } }, events: [ping(2)] },
  );
  expect(run.value).toBe(1);
});

test("a turn that ran before another item closed its agent is replayed", async () => {
  const run = await testWorkflow(
    define(async (wf) => {
      const [a] = await open(wf, "a");
      const ran = gate();
      const lines = [
        async () => (wf.attempt === 1 ? ran.opened.then(() => a.close()) : a.close()),
        () => result(a).finally(ran.release),
      ];
      const [, said] = await wf.parallel(lines, (line) => line());
      await waitForGo(wf);
      return [said, await result(a).catch(({ code }) => code)];
    }),
    { agents: { a: [answer("ok")] }, ...later },
  );
  expect(run.value).toEqual(["ok", "misuse"]);
});

test("a list that failed fails with the same error, though a cancelled item now throws sooner", async () => {
  const seen = [];
  await testWorkflow(
    define(async (wf) => {
      const line = async (item) => {
        await wf.step("check", () => item);
        if (item === "x" && wf.attempt === 1) await gate().opened;
        throw new Error(`${item} gave up`);
      };
      seen.push(await wf.parallel(["x", "y"], line).catch(({ message }) => message));
      await waitForGo(wf);
    }),
    later,
  );
  expect(seen).toEqual(["y gave up", "y gave up"]);
});
