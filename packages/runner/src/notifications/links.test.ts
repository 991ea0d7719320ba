import type { RunNotifyItem } from "@awf/workflow";
import { expect, test, vi } from "vitest";
import { checkServeSettings } from "../loading/serve-settings.ts";
import { notifiedProject, webhook } from "../test-support/notified.ts";
import { FORMATS } from "./target.ts";

const ORIGIN = "https://awf.test";
const LINK = /https:\/\/awf\.test\/q#[\w-]+\.[\w-]{43}/g;

async function everyFormat() {
  const project = await notifiedProject();
  const hooks = await Promise.all(FORMATS.map(() => webhook()));
  const targets = FORMATS.map((format, at) => ({ format, url: hooks[at].url }));
  await project.deliver(targets, ORIGIN);
  const [json, ntfy, slack, discord] = hooks;
  return { ...project, json, ntfy, slack, discord, send: () => project.deliver(targets, ORIGIN) };
}

test("every format has the link whole, however long the question is", async () => {
  const { run, send, json, ntfy, slack, discord } = await everyFormat();
  await (await run(`flow/${"r".repeat(128)}`)).ask("Ship? ".repeat(2000));
  await send();
  const [{ link, summary }] = json.bodies();
  expect(link.match(LINK)).toEqual([link]);
  expect(summary).not.toContain(link);
  expect(ntfy.requests).toMatchObject([
    { headers: { click: link }, body: expect.stringContaining(`\n\nAnswer: ${link}\n`) },
  ]);
  expect(Buffer.byteLength(ntfy.requests[0].body)).toBeLessThan(4096);
  expect(slack.bodies()[0].blocks.at(-1).text).toMatchObject({
    type: "mrkdwn",
    text: `<${link}|Answer>`,
  });
  const [{ content }] = discord.bodies();
  expect(content).toContain(`\`\`\`\n\`Answer\` <${link}>`);
  expect(content.length).toBeLessThanOrEqual(2000);
});

test("a digest has a link for each open question, as far as they fit", async () => {
  const { run, complete, send, json, ntfy, discord } = await everyFormat();
  await complete("flow/done");
  for (let n = 0; n < 15; n++) await (await run(`flow/r${n}`)).ask("Ship? ".repeat(50));
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3_600_000 });
  await send().finally(() => vi.useRealTimers());
  const [ended, ...links] = json.bodies()[0].items.map(({ link }: RunNotifyItem) => link);
  expect([ended, new Set(links).size]).toEqual([undefined, 15]);
  for (const [text, limit] of [
    [ntfy.requests[0].body, 4095],
    [discord.bodies()[0].content, 2000],
  ]) {
    const shown = text.match(LINK);
    expect(shown.length).toBeGreaterThan(1);
    expect(shown).toEqual(links.slice(0, shown.length));
    expect(text.length).toBeLessThanOrEqual(limit);
  }
  expect(ntfy.requests[0].headers).not.toHaveProperty("click");
});

test.each([
  ["https://awf.test", "`serve` in awf.config.ts must be an object"],
  [{ origin: "awf.test" }, "`serve.origin` in awf.config.ts must be a scheme and a host"],
  [{ origin: "https://awf.test/inbox" }, "with no path"],
  [{ origin: "https://user:word@awf.test" }, "with no path"],
  [{ port: "4810" }, "`serve.port` in awf.config.ts must be a whole number"],
  [{ host: " " }, "`serve.host` in awf.config.ts is blank"],
  [{ orign: ORIGIN }, 'has no option "orign"'],
])("serve: %j is refused", (serve, message) => {
  expect(() => checkServeSettings(serve, "awf.config.ts")).toThrow(message);
});
