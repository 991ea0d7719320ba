import { expect, onTestFinished, test } from "vitest";
import { callTool, httpError, type Script, say, shell, startScriptedModel } from "./index.ts";

async function serve(script: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  const post = (path: string, body: unknown) =>
    fetch(model.url + path, { method: "POST", body: JSON.stringify(body) });
  return { model, post };
}

const prompted = [{ role: "user", content: "hello" }];
const tools = [{ name: "lookup" }];

test.each([
  ["/v1/messages", { messages: prompted }],
  ["/v1/responses", { input: prompted }],
])("%s keeps a request without tools from the script", async (path, body) => {
  const { model, post } = await serve(() => callTool("lookup", { word: "heron" }));

  expect(await (await post(path, body)).text()).not.toContain("heron");
  expect(model.requests).toEqual([]);
  expect(await (await post(path, { ...body, tools })).text()).toContain("heron");
  expect(model.requests).toMatchObject([{ prompt: "hello", step: 0, tools: ["lookup"] }]);
});

test("an HTTP error carries its status, headers and fields", async () => {
  const { post } = await serve(() =>
    httpError(429, { message: "Slow down", error: { code: 7 }, headers: { "retry-after": "9" } }),
  );
  const response = await post("/v1/messages", { messages: prompted, tools });

  expect([response.status, response.headers.get("retry-after")]).toEqual([429, "9"]);
  expect(await response.json()).toMatchObject({
    error: { type: "rate_limit_error", message: "Slow down", code: 7 },
  });
});

test.each<[string, Script]>([
  ["off script", () => Promise.reject(new Error("off script"))],
  ["no reply at step 0", () => undefined as never],
  ["no shell tool among: lookup", () => shell("true")],
])("a faulty script fails the request, and then close: %s", async (message, script) => {
  const { model, post } = await serve(script);
  const response = await post("/v1/responses", { input: prompted, tools });

  expect(response.status).toBe(400);
  expect(await response.text()).toContain(message);
  await expect(model.close()).rejects.toThrow(message);
});

test("an unknown path and a body that is not JSON are refused", async () => {
  const { model, post } = await serve(() => say("hi"));

  expect((await post("/v1/other", {})).status).toBe(404);
  expect((await fetch(`${model.url}/v1/messages`, { method: "POST", body: "{" })).status).toBe(400);
});
