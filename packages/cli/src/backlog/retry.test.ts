import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import backlog, { Review } from "../../templates/backlog.ts";

test("a retry lands finished work, though the implementer changes nothing more", async () => {
  const repository = scratchRepository();
  const agents = {
    "*.dev": answer((turn) => {
      scratchFolder(turn.cwd).write({ "login.txt": "fixed\n" });
      return "Done.";
    }),
    "*.reviewer": answer(Review, { approved: true, notes: "" }),
  };
  const options = { cwd: repository.path, agents };
  const args = { task: ["Fix the login"], onto: "main" };

  repository.write({ "a.txt": "the user's edit\n" });
  const earlier = await testWorkflow(backlog, { ...options, args });
  expect(earlier.value).toMatchObject([{ reason: expect.stringContaining("uncommitted changes") }]);

  repository.commit();
  const retried = await testWorkflow(backlog, { ...options, earlier, retry: true });
  expect(retried.value).toMatchObject([{ done: true }]);
  expect(repository.read("login.txt")).toBe("fixed\n");
});
