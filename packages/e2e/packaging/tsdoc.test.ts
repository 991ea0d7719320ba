import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../../scripts/packaging/packages.mjs";
import { DOCUMENTED, entryOf, examplesIn, tsdocOf } from "../../../scripts/packaging/tsdoc.mjs";

/** The names that an example may use without declaring them. */
const PRELUDE = `
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import {
  type Client, cancel, createClient, describeRun, describeTurn, diff, emit, entries, follow,
  inbox, isRefusal, keepTicking, reply, report, runs, send, tick,
} from "@awf/client";
import { run, start } from "@awf/runner";
import { answer, drillWorkflow, noAnswer, type Scripts, type TestRun, testWorkflow } from "@awf/testing";
import {
  type Agent, type AnySchema, ChildStoppedError, CommandFailedError, type Config, defineConfig,
  defineWorkflow, Moment, type Participant, ParticipantReply, type Runtime, type TurnHandle, tool,
  type WorkflowContext, type Worktree, z,
} from "@awf/workflow";

const events = { "ci-failed": z.object({ log: z.string() }), closed: z.object({}) };
const flow = defineWorkflow({ meta: { name: "flow" }, run: () => "" });
const ciFixer = defineWorkflow({ meta: { name: "ci-fixer" }, events, run() {} });
const review = defineWorkflow({ meta: { name: "review" }, args: z.object({ area: z.string() }), run() {} });
declare const wf: WorkflowContext<typeof events>;
declare const dev: Agent, architect: Agent, lead: Participant, tree: Worktree, task: TurnHandle;
declare const client: Client, config: Config, agents: Scripts["agents"], tested: TestRun<string>;
declare const error: unknown;
declare function fix(area: string): Promise<string>;
declare function expect(value: unknown): Record<"toEqual" | "toMatchObject", (value: unknown) => void>;
`;

const documented = DOCUMENTED.flatMap((name) => tsdocOf(entryOf(name)));

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "awf-tsdoc-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("every export, overload and member has TSDoc in the built declarations", () => {
  expect(documented.map(({ name }) => name)).toContain(
    "packages/workflow/dist/context.d.ts: WorkflowContext.agents.open",
  );
  expect(documented.filter(({ comment }) => !comment).map(({ name }) => name)).toEqual([]);
});

test("the check finds an overload, an inline member and a mentioned type with no TSDoc", () => {
  const entry = join(scratchFolder(), "index.d.ts");
  const declarations = [
    "interface Options {}",
    "/** Said. */ export declare function f(options: Options): void;",
    "export declare function f(options: { quiet: boolean }): void;",
  ];
  writeFileSync(entry, declarations.join("\n"));
  const missing = tsdocOf(entry).filter(({ comment }) => !comment);
  expect(missing.map(({ name }) => name.split(": ")[1])).toEqual(["Options", "f", "f.quiet"]);
});

test("every @example compiles against the built declarations", async () => {
  const examples = documented.flatMap((each) =>
    examplesIn(each).map((code) => ({
      name: each.name,
      code: `void async function () {\n${code.replace(/^export default /m, "void ")}\n};`,
    })),
  );
  expect(examples.length).toBeGreaterThan(50);

  const folder = scratchFolder();
  const lines = [{ name: "the prelude", code: PRELUDE }, ...examples].flatMap(({ name, code }) =>
    code.split("\n").map((text) => ({ name, text })),
  );
  writeFileSync(join(folder, "examples.mts"), lines.map(({ text }) => text).join("\n"));
  const compilerOptions = {
    noEmit: true,
    typeRoots: [join(ROOT, "node_modules", "@types")],
    paths: Object.fromEntries(DOCUMENTED.map((name) => [`@awf/${name}`, [entryOf(name)]])),
  };
  const base = join(ROOT, "tsconfig.base.json");
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ extends: base, compilerOptions }));

  const tsc = join(ROOT, "node_modules", ".bin", "tsc");
  const { all, exitCode } = await execa(tsc, ["-p", "."], {
    cwd: folder,
    all: true,
    reject: false,
  });
  const errors = all.replace(/^examples\.mts\((\d+),\d+\)/gm, (_, line) => lines[line - 1].name);
  expect({ errors, exitCode }).toEqual({ errors: "", exitCode: 0 });
});
