import { chmod, readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { commandPaths } from "../sandboxing/command-paths.ts";
import { notifiedProject, webhook } from "../test-support/notified.ts";
import { scratchFolder } from "../test-support/scratch-folder.ts";
import { checkTargets } from "./check-targets.ts";
import { notifyingOperator } from "./prompt-questions.ts";
import { parseQuietHours, quietUntil } from "./quiet-hours.ts";
import { tryTargets } from "./try-targets.ts";

const FILE = "/p/awf.config.ts";
const url = "https://example.test/s3cret";
const HOSTILE =
  "<!channel> @everyone <https://a.test|b> [c](https://a.test)\r\nClick: x\n````\n$(touch ran) \\n \u0000\ud83d";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test.each([
  [{ url }, "`notify` in /p/awf.config.ts must be a list"],
  [[url], "`notify[0]` in /p/awf.config.ts must have exactly one of url, command"],
  [[null], "must have exactly one"],
  [[{ url, desktop: true }], "must have exactly one"],
  [[{ url }, { url: "ntfy.sh/s3cret" }], "`notify[1].url` in /p/awf.config.ts must be a URL"],
  [[{ url: "file:///s3cret" }], "must be a URL"],
  [[{ url, format: "teams" }], "must be one of json, ntfy, slack, discord"],
  [[{ url, on: ["done"] }], "`notify[0].on[0]` in /p/awf.config.ts must be one of question"],
  [[{ url, on: "failed" }], "must be a list"],
  [[{ url, on: [] }], "is empty"],
  [[{ url, quite: "23:00-07:00" }], 'has no option "quite"'],
  [
    [{ url, headers: { a: "s3cret\nb: c" } }],
    "`notify[0].headers.a` in /p/awf.config.ts must be one line",
  ],
  [[{ url, headers: { "Bearer s3cret": "a" } }], "must map the names of HTTP headers"],
  [[{ command: "tell s3cret" }], "must be a list of a program and its arguments"],
  [[{ command: [] }], "must start with a program"],
  [[{ desktop: false }], "must be true"],
  [[{ send: url }], "must be a function"],
  ...["11pm-7am", "23:00-25:00", "23:60-07:00", "07:00-07:00", "00:00-24:00", 7].map(
    (quiet): [unknown, string] => [[{ url, quiet }], "must be two different times of day"],
  ),
])("%j is refused", (notify, message) => {
  expect(() => checkTargets(notify, FILE)).toThrow(message);
  expect(() => checkTargets(notify, FILE)).not.toThrow("s3cret");
});

test.each([
  { url: undefined },
  { url: "" },
  { url: `https://example.test/awf-${undefined}` },
  { url, headers: { authorization: `Bearer ${undefined}` } },
  { url, headers: { token: undefined } },
  { command: ["tell", undefined] },
])("%j waits for its variable, and is sent nothing", (target) => {
  expect(checkTargets([target], FILE)[0]?.destination.kind).toBe("unset");
});

test.each([
  ["23:00-02:30", "2031-03-09T04:00Z", "2031-03-09T07:00:00.000Z"],
  ["01:00-01:30", "2031-11-02T06:10Z", "2031-11-02T06:30:00.000Z"],
  ["22:00-24:00", "2031-06-02T03:59Z", "2031-06-02T04:00:00.000Z"],
])("the quiet hours %s in New York, at %s, end at %s", (hours, now, end) => {
  vi.stubEnv("TZ", "America/New_York");
  const until = quietUntil(parseQuietHours(hours), Date.parse(now));
  expect(new Date(until ?? 0).toISOString()).toBe(end);
});

/** Delivers one question with this text, and gives the request. */
async function requestFor(format: string, text: string) {
  const { deliver, run } = await notifiedProject();
  const { url, requests } = await webhook();
  await deliver([{ url, format }]);
  await (await run("w/1")).ask(text);
  expect(await deliver([{ url, format }])).toEqual({});
  return requests[0] ?? expect.unreachable();
}

test("ntfy gets an agent's text only in the body, which stays a message", async () => {
  const { headers, body } = await requestFor("ntfy", HOSTILE + "🎉".repeat(3000));
  expect(headers.title).toBe("w/1 has a question from scout");
  expect(headers.click).toBeUndefined();
  expect(Buffer.byteLength(body)).toBeLessThan(4096);
  expect(body).toMatch(
    /^│ <!channel>.*\n│ Click: x\n.*🎉…\n\nawf reply w\/1 scout --to 1.1 .* '…'$/su,
  );
});

test("Slack gets plain text, with no mention or preview", async () => {
  const { body } = await requestFor("slack", HOSTILE + "&".repeat(3000));
  const { blocks, ...rest } = JSON.parse(body);
  expect(body).not.toMatch(/[<>]/);
  expect(rest).toMatchObject({
    mrkdwn: false,
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  });
  expect(blocks).toMatchObject(Array(3).fill({ text: { type: "plain_text" } }));
  expect(blocks[1].text.text).toMatch(/^│ &lt;!channel&gt;.*&amp;…$/s);
  expect(blocks[1].text.text.length).toBeLessThanOrEqual(3000);
});

test("Discord gets the text in a fence that it cannot close, with no mention or preview", async () => {
  const { content, ...rest } = JSON.parse((await requestFor("discord", HOSTILE.repeat(100))).body);
  expect(rest).toEqual({ allowed_mentions: { parse: [] }, flags: 4 });
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content.split("```")).toEqual([
    "`w/1 has a question from scout`\n",
    expect.stringContaining("@everyone"),
    "\n",
    expect.stringContaining("awf reply"),
    "",
  ]);
});

test.runIf(process.platform === "linux")(
  "a command and the desktop get the text with no shell",
  async () => {
    const { dir, deliver, run } = await notifiedProject({
      "bin/notify-send": '#!/bin/sh\nprintf "%s\\0" "$@" > "$0.args"',
    });
    await chmod(join(dir, "bin/notify-send"), 0o755);
    vi.stubEnv("PATH", `${join(dir, "bin")}:/usr/bin:/bin`);
    const notify = [{ command: ["tee", "item.json"] }, { desktop: true }];
    await deliver(notify);
    await (await run("w/1")).ask(HOSTILE);
    expect(await deliver(notify)).toEqual({});
    expect(JSON.parse(await readFile(join(dir, "item.json"), "utf8")).text).toBe(HOSTILE);
    expect((await readFile(join(dir, "bin/notify-send.args"), "utf8")).split("\0")).toEqual([
      ...["--app-name=awf", "--", "w/1 has a question from scout"],
      expect.stringMatching(/^&lt;!channel&gt;.*\$\(touch ran\) \\\\n \ufffd\ufffd$/s),
      "",
    ]);
  },
);

test("a test says why each target failed, and shows no secret", async () => {
  const { dir } = await scratchFolder({});
  const good = await webhook();
  const moved = await webhook((response) => response.writeHead(302, { location: good.url }).end());
  const cut = await webhook((response) => response.destroy());
  const notify = [
    {
      url: good.url.replace("//", "//me:p%40ss@"),
      headers: { "X-Token": "t" },
      quiet: "00:00-23:59",
    },
    { url: moved.url },
    { url: cut.url },
    { command: ["./missing"] },
    { command: ["sh", "-c", `echo cannot reach ${url} >&2; exit 7`] },
    { send: () => Promise.reject(new Error(`${url} is down`)) },
  ];
  const tried = await Promise.all(tryTargets(checkTargets(notify, join(dir, "awf.config.ts"))));
  expect(tried.map(({ why }) => why)).toEqual([
    undefined,
    "it answered with HTTP 302, a redirect, which awf does not follow",
    "it could not be reached (UND_ERR_SOCKET)",
    "./missing was not found",
    "sh exited with 7: cannot reach example.test/…",
    "example.test/… is down",
  ]);
  const headers = { authorization: `Basic ${btoa("me:p@ss")}`, "x-token": "t" };
  expect(good.requests).toMatchObject([{ url: "/s3cret", headers }]);
});

test("a command that hangs is ended after 15 seconds, with its children", async () => {
  const { dir } = await scratchFolder({ pid: "" });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const notify = [{ command: ["sh", "-c", "sleep 600 & echo $! > pid; wait"] }];
  const [tried] = tryTargets(checkTargets(notify, join(dir, "awf.config.ts")));
  let pid = 0;
  while (pid === 0) pid = Number(await readFile(join(dir, "pid"), "utf8"));
  vi.advanceTimersByTime(15_000);
  vi.useRealTimers();
  expect((await tried)?.why).toBe("it did not answer in 15s");
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 60_000);
});

test("a question at the prompt is told of only if it stays up", async () => {
  const send = vi.fn();
  const operator = notifyingOperator(
    {
      async ask({ text }) {
        if (text === "Away?") return null;
        await expect.poll(() => send).toHaveBeenCalled();
        return "Yes.";
      },
    },
    "w/1",
    checkTargets([{ send }], FILE),
    expect.unreachable,
  );
  const ask = (text: string) =>
    operator.ask({ id: "1.q1", from: "scout", text, options: [] }, new AbortController().signal);
  expect([await ask("Away?"), await ask("There?")]).toEqual([null, "Yes."]);
  expect(send.mock.calls.map(([{ summary }]) => summary)).toEqual([
    "w/1 has a question from scout in its terminal: There?",
  ]);
});

test("a sandbox guards a command's program, the files that it names, and their imports", async () => {
  const { dir, home } = await scratchFolder({
    "tell.mjs": 'import "./lib/words.mjs";',
    "lib/words.mjs": "",
    "my settings": "",
    hook: "",
  });
  const notify = [
    { command: ["./bin/absent", "my settings", "out.log", ".", "https://example.test/a.py"] },
    { command: ["node", "--import=./tell.mjs"] },
    { command: ["sh", "-c", "./hook && python3 later.py"] },
  ];
  const targets = checkTargets(notify, join(dir, "awf.config.ts"));
  const guarded = commandPaths(targets, { home, warn: expect.unreachable })
    .filter((path) => path.startsWith(dir) && !path.endsWith("node_modules"))
    .map((path) => path.slice(dir.length + 1));
  expect(guarded.sort()).toEqual([
    "bin/absent",
    "hook",
    "later.py",
    "lib/words.mjs",
    "my settings",
    "tell.mjs",
  ]);
});
