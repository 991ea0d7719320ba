import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, test } from "vitest";
import { browserPages, expectAccessible, pressToSend } from "../test-support/browser.ts";
import { served } from "../test-support/served.ts";
import { serviceStatus, webhook } from "../test-support/service.ts";
import { asking, watchedProject } from "../test-support/waiting-runs.ts";

const newPage = browserPages();
const QUESTION = "Ship **2.0**? <b>now</b>\n\n```diff\n-old\n+new\n```";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const config = (fields: object) => ({
  "awf.config.ts": `export default ${JSON.stringify(fields)};`,
});

test("a notification's link opens one question on a page that the service keeps served", async () => {
  const [hook, port] = await Promise.all([webhook(), freePort()]);
  const origin = `http://127.0.0.1:${port}`;
  const settings = {
    notify: [{ url: hook.url, on: ["question"] }],
    serve: { origin, port, service: true },
  };
  const project = await watchedProject({
    ...asking(),
    ...config(settings),
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { agents: { a: answer(async (turn) => {
        await turn.send("boss", "An earlier report.");
        const asks = { awaitReply: true, options: ["Ship", "Wait"] };
        return (await turn.send("boss", ${JSON.stringify(QUESTION)}, asks)).text;
      }) } };`,
  });
  for (const id of ["r1", "r2"])
    await project.awf(["run", "flow.ts", "--id", id, "--rehearse", "scripts.ts", "--park"]);
  const service = project.start(["service", "run"]);
  await service.printed(`is served at ${origin}`);
  await expect.poll(() => new Set(hook.items.map(({ link }) => link)).size).toBe(2);
  const [first = "", second = ""] = new Set(hook.items.map(({ link }) => link));

  const status = await project.awf(["service", "status"]);
  const [, token] = /serves the page: \S+#token=(\S+)/.exec(status.stdout) ?? [];
  expect(service.stderr).not.toContain(token);
  const api = async (path: string, body?: object) => {
    const init = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(`${origin}/api/${path}`, { ...init, headers })).json();
  };
  const before = await api("logs?run=r1");
  expect(before).toHaveProperty("entries");

  const page = await newPage({ viewport: { width: 390, height: 800 } });
  const requests: string[] = [];
  page.on("request", (sent) => requests.push(`${sent.method()} ${sent.url()}`));
  await page.goto(first);
  const card = page.getByRole("article");
  expect(await card.locator("strong").textContent()).toBe("2.0");
  expect(await card.textContent()).toContain("<b>now</b>");
  expect(await page.locator("main").textContent()).not.toContain("An earlier report.");
  await expectAccessible(page);
  await page.keyboard.type("1\n");
  await page.getByRole("button", { name: "Ship" }).focus();
  await page.keyboard.type("No, wait");
  await page.keyboard.press("Control+Enter");
  expect(requests.filter((sent) => sent.includes("/api/"))).toEqual([
    `GET ${origin}/api/question?`,
  ]);
  expect(await page.evaluate("localStorage.length")).toBe(0);
  expect(await api("logs?run=r1")).toEqual(before);

  await pressToSend(page.getByRole("button", { name: "Ship" }));
  await page.getByText("You answered").waitFor();
  await expect.poll(() => api("run?run=r1")).toMatchObject({ value: "Ship" });
  await page.reload();
  await page.getByText("This question is closed").waitFor();

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(second);
  await page.getByLabel("Your answer").fill("Only on Monday.");
  await expectAccessible(page);
  await api("reply", { run: "r2", agent: "a", text: "Wait" });
  await pressToSend(page.getByRole("button", { name: "Answer" }));
  await page.getByText("Yours was not sent").waitFor();
  expect(await page.locator("main").textContent()).toContain("Only on Monday.");
  await expectAccessible(page);
  await page.goto(second.slice(0, -5));
  await page.getByText("This link is not valid here").waitFor();

  await project.write({ "awf.config.ts": "export default {" });
  await service.printed("✗ the page of");
  expect(await api("runs")).toHaveProperty("runs");

  const isServed = (at: number) =>
    fetch(`http://127.0.0.1:${at}/q`).then(
      ({ ok }) => ok,
      () => false,
    );
  const moved = await freePort();
  await project.write(config({ serve: { port: moved, service: true } }));
  await service.printed(`is served at http://127.0.0.1:${moved}`);
  expect([await isServed(port), await isServed(moved)]).toEqual([false, true]);

  const { pid } = await serviceStatus(project);
  const children = (await project.shell(`ps -o pid=,args= --ppid ${pid}`)).stdout;
  process.kill(Number(/(\d+) .*"kind":"page",/.exec(children)?.[1]), "SIGKILL");
  await expect.poll(() => service.stderr.match(/is served at/g)).toHaveLength(3);
  expect(await isServed(moved)).toBe(true);
  service.kill("SIGKILL");
  await expect.poll(() => isServed(moved)).toBe(false);
});

test("awf serve takes its origin from the configuration, and serves even if that is broken", async () => {
  const project = await watchedProject(config({ serve: { origin: "https://awf.test/", port: 0 } }));
  const headers = { host: "awf.test", origin: "https://awf.test" };
  const { call } = await served(project, []);
  expect(await call("/api/runs", { headers })).toMatchObject({ http: 200 });

  await project.write(config({ serve: { origin: "awf.test" } }));
  const broken = await served(project);
  await broken.process.printed("`serve.origin` in");
  expect(await broken.call("/api/runs")).toMatchObject({ http: 200 });
  expect(await broken.call("/api/runs", { headers })).toMatchObject({ http: 403 });
});
