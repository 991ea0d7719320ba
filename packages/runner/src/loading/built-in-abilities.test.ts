import { claude } from "@awf/harness-claude";
import { codex } from "@awf/harness-codex";
import { cursor } from "@awf/harness-cursor";
import { pi } from "@awf/harness-pi";
import { BUILT_IN } from "@awf/testing/internal";
import { expect, test } from "vitest";

const FLAGS = [
  "resumes",
  "switches",
  "asksPermission",
  "loadsSkills",
  "loadsMcp",
  "openInPane",
  "fork",
];

const abilitiesOf = (harness) => ({
  name: harness.name,
  efforts: harness.efforts,
  can: FLAGS.filter((flag) => harness[flag]),
});

test("a workflow's test knows what the built-in adapters can do", () => {
  expect(BUILT_IN.map(abilitiesOf)).toEqual([claude, codex, pi, cursor].map(abilitiesOf));
});
