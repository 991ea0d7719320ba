import { expect, test } from "vitest";
import { scratchSandbox } from "./test-support/scratch-sandbox.ts";
import type { Grant } from "./types.ts";

test.for<[Grant, string]>([
  [{ write: ["dist"] }, "dist, which does not exist. Create it first."],
  [{ read: ["src/*.ts"] }, "not a pattern"],
  [{ write: ["/"] }, "The whole file system"],
  [{ read: [".awf/runs"] }, "awf's own and hidden"],
  [{ write: ["flow.ts"] }, "no agent may change it"],
  [{ write: ["node_modules/.cache"] }, "no agent may change it"],
  [{ write: ["away"] }, "follows a link out of the project"],
])("%j is refused: %s", async ([grant, why]) => {
  const box = scratchSandbox({ "flow.ts": "", ".awf/runs/a": "", "node_modules/.cache/a": "" });
  await box.outside("ln -s ~ away");
  await expect(box.open({ grant })).rejects.toThrow(why);
});

test("a guarded file that is a link is refused, but only where the agent could replace it", async () => {
  const box = scratchSandbox({ "secrets.env": "", "out/a": "" });
  await box.outside("ln -s secrets.env .env");
  await expect(box.open()).rejects.toThrow(".env is a symbolic link");
  await expect(box.open({ grant: { write: ["out"] } })).resolves.toBeDefined();
});

test("a writable folder that is on PATH is refused", async () => {
  const box = scratchSandbox();
  const env = { ...box.env, PATH: `${box.env.PATH}:${box.cwd}` };
  await expect(box.open({ env })).rejects.toThrow("is on PATH");
});

test("an agent may ask for less than the run's sandbox allows, and never for more", async () => {
  const box = scratchSandbox({ "out/in/a": "", "../notes/a": "" });
  const ceiling = { write: ["out"], network: ["*.example.com", "example.org:443"] };
  const asking = (grant: Grant) => box.open({ grant, ceiling });

  const less = { write: ["out/in"], network: ["a.example.com:80", "example.org:443"] };
  await expect(asking(less)).resolves.toBeDefined();
  await expect(asking({ write: ["."] })).rejects.toThrow(`write ${box.cwd}, which the run's`);
  await expect(asking({ read: ["~/notes"] })).rejects.toThrow(`read ${box.home}/notes`);
  await expect(asking({ network: ["example.org"] })).rejects.toThrow("reach example.org");
  await expect(asking({ network: ["badexample.com"] })).rejects.toThrow("reach badexample.com");
});

test("missing programs are named, with their packages", async () => {
  const box = scratchSandbox();
  await box.outside("mkdir ~/bin && ln -s /bin/bash ~/bin");
  await expect(box.open({ env: { PATH: `${box.home}/bin` } })).rejects.toThrow(
    "bubblewrap, socat, ripgrep not found",
  );
});
