import { counted } from "@awf/client/internal/figures";
import { frameLines } from "@awf/runner/internal";
import type { DrillFinding, DrillReport } from "@awf/runner/internal/drill";

/** What `awf drill` prints. Paths are relative to `base`. */
export function drillLines(name: string, report: DrillReport, base: string): string[] {
  const lines = (mark: string, { kind, message, advice, at, pass }: DrillFinding): string[] => {
    const [headline, ...more] = message.split("\n");
    return [
      `${mark} ${kind}: ${headline}`,
      ...more.map((line) => `    ${line}`),
      ...(at ? frameLines([at], base) : []),
      `  seen with: ${pass}`,
      `  fix: ${advice}`,
      "",
    ];
  };
  return [
    ...report.faults.flatMap((fault) => lines("✗", fault)),
    ...report.notes.flatMap((note) => lines("·", note)),
    ...summary(name, report),
  ];
}

function summary(
  name: string,
  { outcome, faults, notes, firstPass, passes }: DrillReport,
): string[] {
  if (outcome === "incomplete") return [`✗ ${name} was not drilled: its first pass did not work.`];
  const verdict =
    faults.length > 0
      ? `✗ ${name} has ${counted(faults.length, "fault")}`
      : `✓ ${name} has no faults`;
  const gaps = notes.filter(({ kind }) => kind === "not-covered").length;
  const uncovered = gaps > 0 ? `, but the scripts leave ${counted(gaps, "path")} not covered` : "";
  const { crash, park, limit, unanswered } = passes;
  return [
    `${verdict}${uncovered}.`,
    `  first pass: ${firstPass}`,
    `  then: ${counted(crash, "crash", "crashes")}, ${counted(park, "park")}, ${counted(limit, "usage limit")}, ${counted(unanswered, "unanswered question")}`,
  ];
}
