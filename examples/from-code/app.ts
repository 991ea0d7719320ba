import { run, start } from "@awf/runner";

export async function onSignUp(project: string, user: string): Promise<string> {
  const { ref, created } = await start({
    cwd: project,
    file: "greet.ts",
    id: user,
    args: { user },
  });
  return created ? `Started ${ref}.` : `${ref} was started earlier.`;
}

export async function greetingFor(project: string, user: string): Promise<unknown> {
  const ended = await run({ cwd: project, file: "greet.ts", id: user, args: { user } });
  if (ended.outcome !== "completed") throw new Error(`${ended.ref}: ${ended.reason}`);
  return ended.value;
}
