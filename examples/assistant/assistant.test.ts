import { testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow from "./assistant.ts";

test("it stays up between close messages, parks when quiet, and a message wakes it", async () => {
  const run = await testWorkflow(workflow, {
    participants: {
      owner(event) {
        if (event.kind !== "route") return;
        for (const after of ["1m", "20m", "9d"]) event.send(`At ${after}`, { after });
      },
    },
    messages: { assistant: (message) => message.send("owner", `Seen: ${message.text}`) },
    events: [{ name: "dismiss", data: {}, after: "10d" }],
  });

  const story = run.inbox.filter(({ outcome, to }) => outcome === "parked" || to === "owner");
  expect(story.map(({ outcome, text }) => text ?? outcome)).toEqual([
    "parked",
    "Seen: At 1m",
    "Seen: At 20m",
    "parked",
    "Seen: At 9d",
    "parked",
  ]);
  expect(run.value).toEqual({ turns: 3 });
});

test("a long chat with no pause gets every answer", async () => {
  const minutes = Array.from({ length: 50 }, (_, n) => `${n + 1}m`);
  const run = await testWorkflow(workflow, {
    participants: {
      owner(event) {
        if (event.kind === "route") for (const after of minutes) event.send(after, { after });
      },
    },
    messages: { assistant: (message) => message.send("owner", message.text) },
    events: [{ name: "dismiss", data: {}, after: "1h" }],
  });

  expect(run.inbox.filter(({ to }) => to === "owner").map(({ text }) => text)).toEqual(minutes);
});
