import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  createPaneOwner,
  type Environment,
  endPanesOf,
  endProcessesOf,
  findTmux,
  listPanes,
  pastable,
  submitTo,
} from "../index.ts";
import { bundled } from "../test-support/bundle.ts";
import { isAlive, SCATTERED_TREE, watchdogsOf } from "../test-support/processes.ts";
import { scratchFolder } from "../test-support/scratch.ts";
import { runTmux } from "./tmux.ts";

const bundle = bundled("owning-panes.ts");
const { PATH } = process.env;
const tmux = await findTmux({ PATH });

function panes(more: Environment = {}) {
  const cwd = scratchFolder();
  const socket = join(cwd, "tmux");
  const env = { PATH, HOME: cwd, ...more };
  const options = { token: socket, socket, env };
  const owner = createPaneOwner(options);
  const server = { tmux, socket };
  onTestFinished(async () => {
    await owner.endAll();
    await runTmux(server, [["kill-server"]]);
    await endProcessesOf(`panes of ${socket}`);
  });
  const start = (script: string, name = "agent") =>
    owner.starter({ name, cwd, env })("/bin/sh", ["-c", script]);
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  return { cwd, options, owner, server, start, read };
}

test("a command gets its folder and environment, which no command line or tmux buffer holds", async () => {
  const KEY = "invented-$key 'é' \"#{x}\";\nend";
  const { cwd, server, start, read } = panes({ KEY, TMUX: "/theirs,1,0", CLAUDECODE: "1" });
  writeFileSync(join(cwd, ".tmux.conf"), "set -g @theirs yes\n");
  const names = ["a.b:#{pid};", "second", "third"];
  const script = 'printf %s "$KEY|$PWD|$PATH|$TMUX$CLAUDECODE" > seen; echo ready; exec sleep 600';
  const started = await Promise.all(names.map((name) => start(script, name)));
  for (const pane of started) await expect.poll(pane.screen).toBe("ready");

  expect(read("seen")).toBe(`${KEY}|${cwd}|${PATH}|`);
  expect((await listPanes(server)).map(({ name }) => name)).toEqual(names);
  expect(String(execFileSync("ps", ["axww"], { maxBuffer: Infinity }))).not.toContain("invented-$");
  const leftovers = [["list-buffers"], ["show-options", "-gqv", "@theirs"]];
  expect(await runTmux(server, leftovers)).toEqual({ ok: true, output: "" });
});

test("an exit gives its status and last words, and a closed pane a hang-up", async () => {
  const { server, start } = panes();
  const failing = await start("echo last words; exit 3");
  expect(await failing.exited).toEqual({ code: 3, signal: null, stderr: "last words" });
  expect(await failing.paste("late")).toBe(false);
  await failing.end();

  const stubborn = await start("trap '' HUP; echo $$; while :; do sleep 1; done");
  await expect.poll(stubborn.screen).toMatch(/\d/);
  const pid = Number(await stubborn.screen());
  await runTmux(server, [["kill-server"]]);
  expect(await stubborn.exited).toMatchObject({ signal: "SIGHUP" });
  await expect.poll(() => isAlive(pid)).toBe(false);
  await expect.poll((await start("echo again; sleep 600")).screen).toBe("again");
});

test("a paste arrives as one piece that its text cannot end, also in a pane scrolled back", async () => {
  const { server, start, read } = panes();
  const pane = await start("stty raw -echo; : > got; printf '\\033[?2004hready'; exec cat > got");
  await expect.poll(pane.screen).toBe("ready");
  await runTmux(server, [["copy-mode", "-t", "%0"]]);
  expect(await submitTo({ ...server, pane: "%0" }, "é\tb\n\n\x1b[201~c;")).toBe(true);
  await expect.poll(() => read("got")).toBe("\x1b[200~é\tb\r\r[201~c;\x1b[201~\r");
  expect(await submitTo({ ...server, pane: "%9" }, "nobody")).toBe(false);
});

test("a prompt that would not arrive whole goes through a file", () => {
  const folder = scratchFolder();
  for (const prompt of ["x".repeat(8191), "a\n\nb /c !d"]) {
    expect(pastable(prompt, folder)).toBe(prompt);
  }
  expect(pastable("a\tb", folder, { keepsTabs: true })).toBe("a\tb");
  expect(pastable("\x1b[0m \ud83d", folder)).toBe("\\u001b[0m \ufffd");
  for (const prompt of ["!ls", " /exit", "exit", ":q"]) {
    expect(pastable(prompt, folder)).toBe(`Message: ${prompt}`);
  }
  for (const prompt of ["é".repeat(4096), "a\tb", "a\r\nb", ""]) {
    const file = JSON.parse(/".*"/.exec(pastable(prompt, folder))?.[0] ?? "");
    expect(readFileSync(file, "utf8")).toBe(prompt);
  }
});

test("says so when tmux is missing or old, or the socket's path too long", async () => {
  const { cwd, start } = panes({ PATH: "/nowhere" });
  await expect(start("true")).rejects.toThrow(/needs tmux 3.2 .* none on PATH. Install it/);
  writeFileSync(join(cwd, "tmux"), "#!/bin/sh\necho tmux 2.9a\n", { mode: 0o755 });
  await expect(findTmux({ PATH: cwd })).rejects.toThrow(/is 2\.9/);

  const owner = createPaneOwner({ token: cwd, socket: join(cwd, "x".repeat(110)), env: { PATH } });
  onTestFinished(owner.endAll);
  await expect(owner.starter({ name: "a", cwd, env: {} })("true", [])).rejects.toThrow(/too long/);
});

async function ownedElsewhere(fate: "stay" | "keep") {
  const place = panes();
  const command = [process.execPath, ...SCATTERED_TREE];
  const awf = spawn(process.execPath, [bundle, place.server.socket, fate, ...command]);
  const exited = once(awf, "exit");
  onTestFinished(() => void awf.kill("SIGKILL"));
  const ask = async (...words: string[]) => (await runTmux(place.server, [words])).output;
  await expect.poll(() => ask("capture-pane", "-p")).toMatch(/^\[.*\]/);
  const pids: number[] = JSON.parse(await ask("capture-pane", "-p"));
  pids.push(Number(await ask("display-message", "-p", "#{pid}")));
  expect(pids.filter(isAlive)).toHaveLength(6);
  return { ...place, awf, exited, pids };
}

test("after kill -9 nothing is left of the panes or their server", async () => {
  const { awf, pids, server } = await ownedElsewhere("stay");
  awf.kill("SIGKILL");
  await expect.poll(() => existsSync(server.socket)).toBe(false);
  expect(pids.filter(isAlive)).toEqual([]);
});

test("if the watchdog died too, a later attempt ends them", async () => {
  const { awf, exited, pids, options } = await ownedElsewhere("stay");
  for (const { pid } of watchdogsOf(awf.pid)) process.kill(pid, "SIGKILL");
  awf.kill("SIGKILL");
  await exited;
  expect(pids.filter(isAlive)).toHaveLength(6);
  await endPanesOf(options);
  expect(pids.filter(isAlive)).toEqual([]);
});

test("kept panes outlive their owner, and a later attempt leaves them alone", async () => {
  const { exited, pids, options } = await ownedElsewhere("keep");
  expect(await exited).toEqual([0, null]);
  await Promise.all([endPanesOf(options), endProcessesOf(options.token)]);
  expect(pids.filter(isAlive)).toHaveLength(6);
});
