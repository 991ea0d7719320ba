import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";

const packages = fileURLToPath(new URL("../packages/", import.meta.url));
const libraries = readdirSync(packages).filter((name) =>
  existsSync(`${packages}${name}/src/index.ts`),
);

// Other tests import source, which a bundler reads more kindly than Node reads the build.
test.each(libraries)("the built @awf/%s loads in plain Node, and has its types", async (name) => {
  const cwd = `${packages}${name}`;
  const code = `console.log(Object.keys(await import("@awf/${name}")).length)`;
  const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", code], { cwd });
  expect(Number(stdout)).toBeGreaterThan(0);
  const { types } = JSON.parse(readFileSync(`${cwd}/package.json`, "utf8")).exports["."];
  expect(existsSync(`${cwd}/${types}`)).toBe(true);
});

// Two copies of a module would each have their own state, and their own classes.
test.each(["core", "engine"])(
  "the built @awf/%s shares its modules with ./internal",
  async (name) => {
    const code = `
    const main = await import("@awf/${name}");
    const internal = await import("@awf/${name}/internal");
    const shared = Object.keys(internal).filter((key) => key in main);
    console.log(shared.length > 0 && shared.every((key) => main[key] === internal[key]));`;
    const cwd = `${packages}${name}`;
    const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", code], { cwd });
    expect(stdout).toBe("true");
  },
);
