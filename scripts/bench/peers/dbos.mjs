import { DBOS, DBOSClient } from "@dbos-inc/dbos-sdk";

const DAY_IN_SECONDS = 86_400;
const connect = (systemDatabaseUrl) => DBOSClient.create({ systemDatabaseUrl });

async function launch(systemDatabaseUrl, name, body) {
  const workflow = DBOS.registerWorkflow(body, { name });
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl,
    enableOTLP: false,
    runAdminServer: false,
    logLevel: "error",
  });
  await DBOS.launch();
  return workflow;
}

export async function steps(url, count) {
  const workflow = await launch(url, "steps", async () => {
    for (let n = 0; n < count; n++) await DBOS.runStep(async () => n, { name: "step" });
  });
  const started = performance.now();
  await workflow();
  return performance.now() - started;
}

/** DBOS allows steps to overlap if they start in a fixed order, and advises `allSettled`. */
export async function parallel(url, { width, batches }) {
  async function batch() {
    const started = Array.from({ length: width }, (_, n) =>
      DBOS.runStep(async () => n, { name: "step" }),
    );
    const failed = (await Promise.allSettled(started)).find(({ status }) => status === "rejected");
    if (failed) throw failed.reason;
  }
  const workflow = await launch(url, "parallel", async () => {
    await batch();
    const started = performance.now();
    for (let n = 0; n < batches; n++) await batch();
    return performance.now() - started;
  });
  return workflow();
}

/** A workflow publishes its question as an event, and waits for a message. */
export async function ask(url, count) {
  let onAsked;
  const workflow = await launch(url, "ask", async () => {
    await DBOS.setEvent("question", "Ship?");
    onAsked();
    return DBOS.recv("answer", DAY_IN_SECONDS);
  });
  for (let n = 0; n < count; n++) {
    await new Promise((resolve, reject) => {
      onAsked = resolve;
      DBOS.startWorkflow(workflow, { workflowID: `q${n}` })().catch(reject);
    });
  }
}

/** Runs the workflow `asking`, which reports as the benchmark's harness for awf does. */
export async function keepAsking(url) {
  const workflow = await launch(url, "keepAsking", async () => {
    for (;;) {
      process.send({ asked: true });
      await DBOS.recv("answer", DAY_IN_SECONDS);
      process.send({ dispatchedAt: Number(process.hrtime.bigint()) / 1e6 });
    }
  });
  await (await DBOS.startWorkflow(workflow, { workflowID: "asking" })()).getResult();
}

export async function sender(url) {
  const client = await connect(url);
  return (id) => client.send(id, "Yes.", "answer");
}

export async function answer(url, id) {
  await (await sender(url))(id);
}

export async function lister(url) {
  const client = await connect(url);
  return async () => {
    const query = { status: "PENDING", loadInput: false, loadOutput: false };
    return Promise.all(
      (await client.listWorkflows(query)).map(async ({ workflowID }) => ({
        run: workflowID,
        text: await client.getEvent(workflowID, "question", 0),
      })),
    );
  };
}
