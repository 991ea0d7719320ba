import { migrate as copyRuns } from "@awf/client/coordinator";
import { stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";

interface MigrateOptions {
  readonly from?: string;
  readonly cwd?: string;
  readonly json?: boolean;
}

export async function migrate({
  from,
  cwd = process.cwd(),
  json,
}: MigrateOptions): Promise<number> {
  const counts = { copied: 0, present: 0, refused: 0 };
  for await (const { ref, outcome, why } of copyRuns({ cwd, from })) {
    counts[outcome]++;
    if (json) stdout.json([{ v: 1, ref, outcome, why }]);
    else if (outcome === "copied") stdout.lines([`✓ ${ref} copied`]);
    else if (outcome === "refused") stdout.lines(headline(`✗ ${ref} was not copied: ${why}`));
  }
  if (!json) {
    const { copied, present, refused } = counts;
    stdout.lines([
      `${copied} copied, ${present} there already, ${refused} refused. The SQLite record is kept.`,
    ]);
  }
  return counts.refused > 0 ? 1 : 0;
}
