import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { answer, drillWorkflow, noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import hello from "../packages/cli/templates/hello.rehearsal.ts";
import triage from "./cluster/triage.rehearsal.ts";
import watch from "./drill/watch.rehearsal.ts";
import announce from "./tutorial/announce.rehearsal.ts";

const ROOT = join(import.meta.dirname, "..");
const FOLDERS = ["examples", "packages/cli/templates"];
/** It has a fault on purpose, which its own test expects. */
const FAULTY = ["examples/drill/watch.ts"];

const done = answer("Done.");
const event = (name, data = {}) => ({ name, data });
const replies = (text) => (it) => it.asks && it.reply(text, { after: "1h" });
const asks = (peer, value, assume) =>
  answer(async (turn) => {
    await turn.send(peer, "Which way?", { awaitReply: true, assume });
    return value;
  });

const backlog = {
  args: { task: ["Fix the login"], check: "npm test", onto: "night" },
  agents: { "*.dev": asks("lead", "Done."), "*.reviewer": answer({ approved: true, notes: "" }) },
  participants: { lead: replies("This way.") },
  check: { "*": { ok: true } },
  exec: { "git *": { stdout: "9b1d3e7" } },
  land: { "*": { landed: true } },
};
const migrate = { agents: { "*": done }, participants: { owner: replies("yes") } };

/** By file: the options of its drill. Each takes the shortest way through most of the workflow. */
const DRILLS = {
  "examples/approval/approval.ts": {
    args: { request: "Ship 2.0?" },
    events: [{ ...event("owner:reply", { text: "Yes." }), after: "30h" }],
  },
  "examples/architect/architect.ts": {
    args: { task: "Cache the price list." },
    agents: { implementer: asks("architect", { summary: "Cached.", testsPass: true }) },
    messages: { architect: (question) => question.reply("In memory.") },
  },
  "examples/assistant/assistant.ts": {
    participants: { owner: (it) => it.kind === "route" && it.send("Hello?", { after: "1m" }) },
    messages: { assistant: (message) => message.send("owner", "Hello.") },
    events: [{ ...event("dismiss"), after: "1d" }],
  },
  "examples/assumptions/tickets.ts": {
    ...backlog,
    args: { ticket: ["ABC-1", "ABC-2"] },
    agents: { ...backlog.agents, "*.dev": asks("lead", "Done.", "That way.") },
    participants: {
      lead: (it) => (it.from === "ABC-1.dev" ? it.confirm({ after: "8h" }) : replies("No.")(it)),
    },
  },
  "examples/build-fixer/build-fixer.ts": {
    agents: { fixer: [done, noAnswer.hang()] },
    check: { fixer: { ok: true } },
  },
  "examples/children/migrate.ts": { ...migrate, args: { service: "auth" } },
  "examples/children/migrate-all.ts": { ...migrate, args: { services: ["auth", "search"] } },
  "examples/ci-fixer/ci-fixer.ts": {
    agents: { fixer: done },
    events: [event("failed", { log: "One." }), event("failed", { log: "Two." }), event("merged")],
  },
  "examples/cluster/triage.ts": { ...triage, participants: { owner: replies("Today.") } },
  "examples/custom-adapter/summarise.ts": { agents: { reader: answer({ summary: "Code." }) } },
  "examples/drill/watch-fixed.ts": watch,
  "examples/fan-out-review/fan-out-review.ts": {
    args: { files: ["a.ts", "b.ts"] },
    agents: {
      "reviewer-*": answer({ findings: [{ line: 1, claim: "off by one" }] }),
      "verifier-*": answer({ holds: true }),
    },
  },
  "examples/from-code/greet.ts": { args: { user: "user-7" } },
  "examples/investigate/investigate.ts": {
    agents: {
      investigator: asks("coordinator", {
        cause: "A deploy.",
        failures: 3,
        action: "other",
        decision: "Wait.",
      }),
    },
    participants: { coordinator: replies("Wait.") },
  },
  "examples/nightly/nightly.ts": {
    agents: { dev: asks("owner", "Done.") },
    participants: { owner: replies("Yes.") },
    ...{ check: backlog.check, land: backlog.land },
  },
  "examples/overnight/overnight.ts": { ...backlog, agents: { ...backlog.agents, "*.dev": done } },
  "examples/questions/release-notes.ts": {
    agents: { writer: answer(async (turn) => (await turn.ask("Mention the outage?")) ?? "No.") },
    user: ["2", "-", "Briefly."],
  },
  "examples/release/release.ts": {
    args: { version: "v2.0" },
    agents: { writer: done },
    steps: { tag: undefined },
    events: [event("owner:reply", { text: "Yes." })],
  },
  "examples/review-and-fix/review-and-fix.ts": {
    args: { task: "Turn the feature on." },
    agents: { author: done, reviewer: asks("author", { approved: true, reason: "It works." }) },
    messages: { author: (message) => message.reply("Fixed.") },
  },
  "examples/schemas/changelog.ts": {
    args: { commit: "4f2a9c1" },
    agents: { writer: answer({ kind: "fixed", text: "Logins no longer time out" }) },
  },
  "examples/triage/triage.ts": {
    args: { screenshot: "checkout.png", tracker: "https://tracker.example.com/mcp" },
    files: { "checkout.png": "" },
    agents: { triager: answer({ cause: "A certificate", firstSeen: "2030-01-31T09:00:00Z" }) },
  },
  "examples/tutorial/announce.ts": {
    ...announce,
    exec: { "echo *": {} },
    participants: { owner: replies("on Friday") },
  },
  "packages/cli/templates/backlog.ts": backlog,
  "packages/cli/templates/hello.ts": hello,
  "packages/cli/templates/pr.ts": {
    event: event("opened", { branch: "fix-login" }),
    events: [
      event("ci", { commit: "9b1d3e7", passed: false }),
      event("ci", { commit: "9b1d3e7", passed: true }),
      event("owner:reply", { text: "Yes." }),
    ],
    agents: { fixer: done },
    ...{ check: backlog.check, exec: backlog.exec, land: backlog.land },
  },
};

function workflowsIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return ["node_modules", "test-support"].includes(entry.name) ? [] : workflowsIn(path);
    const isCode = /\.[cm]?[jt]s$/.test(path) && !/\.test(-d)?\./.test(path);
    return isCode && readFileSync(path, "utf8").includes("defineWorkflow(") ? [path] : [];
  });
}

test("every example and template has a drill here", () => {
  const files = FOLDERS.flatMap((folder) => workflowsIn(join(ROOT, folder)));
  expect([...Object.keys(DRILLS), ...FAULTY].sort()).toEqual(
    files.map((file) => relative(ROOT, file)).sort(),
  );
});

test.each(Object.keys(DRILLS))("%s passes its drill", async (file) => {
  const { default: workflow } = await import(join(ROOT, file));
  const { faults, notes, firstPass } = await drillWorkflow(workflow, DRILLS[file]);

  expect(faults).toEqual([]);
  expect(notes.filter(({ kind }) => kind === "not-covered")).toEqual([]);
  expect(firstPass).toBe("completed");
});
