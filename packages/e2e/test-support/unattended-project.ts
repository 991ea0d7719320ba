import { runs } from "@awf/client";
import { expect, onTestFinished, vi } from "vitest";
import { type Files, scratchProject } from "./scratch-project.ts";

/** A scratch project whose runs the test's own process may start too. Its service goes with the test. */
export async function unattendedProject(files: Files) {
  const project = await scratchProject(files);
  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.useRealTimers();
    for (const { ref, status } of await runs({ cwd: project.dir }))
      if (status === "running") await project.awf(["cancel", ref]);
    await project.awf(["service", "stop"]);
    vi.unstubAllEnvs();
  });
  const statuses = async () =>
    Object.fromEntries((await runs({ cwd: project.dir })).map(({ ref, status }) => [ref, status]));
  return {
    ...project,
    statuses,
    /** The run's value, once it has completed. */
    async valueOf(ref: string): Promise<unknown> {
      const output = () =>
        project.read(`.awf/runs/${ref}/output.json`).then(JSON.parse, () => ({}));
      await expect.poll(output).toMatchObject({ outcome: "completed" });
      // The file is saved just before the ending is recorded.
      await expect.poll(statuses).toMatchObject({ [ref]: "completed" });
      return (await output()).value;
    },
  };
}
