import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { TODAYS_AWF } from "./kept-project.mjs";
import { releasedRecord, testProject } from "./record-tests.ts";
import { releasedAwf } from "./released.mjs";
import { sqlite } from "./stores.mjs";

const COMMANDS = ["runs", "runs r1", "inbox", "inbox --open", "logs r1"];
const ROUTES = ["runs", "run?run=r1", "inbox", "inbox?open=1", "logs?run=r1"];
/** An empty body is refused as `usage`, which shows that the route is there. */
const POSTS = ["reply", "send", "emit", "cancel"];

/** A cursor's text is awf's own, and promises only where a reading goes on. */
const withAnyCursor = (output: unknown) =>
  JSON.parse(JSON.stringify(output), (key, value) =>
    key === "cursor" ? expect.any(String) : value,
  );

test("each field that the release's commands and routes give for a record is still given", async () => {
  const project = testProject(sqlite, "from-stage");
  await project.record.restore(releasedRecord(sqlite, "from-stage"));

  async function outputOf(awf: string) {
    project.install(awf);
    const output: Record<string, unknown> = {};
    for (const command of COMMANDS) output[command] = await project.json(...command.split(" "));

    const server = project.run("serve", "--port", "0", "--json");
    onTestFinished(() => void server.kill("SIGKILL"));
    const { url, token } = JSON.parse((await once(server.stdout, "data")).join(""));
    const headers = { authorization: `Bearer ${token}` };
    for (const route of ROUTES) {
      const response = await fetch(`${url}/api/${route}`, { headers });
      expect(response.status, route).toBe(200);
      output[`GET ${route}`] = await response.json();
    }
    for (const route of POSTS) {
      const response = await fetch(`${url}/api/${route}`, { headers, method: "POST", body: "{}" });
      output[`POST ${route}`] = [response.status, (await response.json()).code];
    }
    server.kill();
    await server;
    return output;
  }

  const released = await outputOf(await releasedAwf());
  expect(await outputOf(TODAYS_AWF)).toMatchObject(withAnyCursor(released));

  const [first, ...rest] = released.inbox as { cursor: string }[];
  const readOn = await project.json("inbox", "--after", first?.cursor ?? "");
  expect(readOn).toMatchObject(withAnyCursor(rest));
});
