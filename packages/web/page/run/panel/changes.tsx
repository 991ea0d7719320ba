import type { DiffDescription } from "@awf/client";
import { diffText } from "@awf/client/internal/figures";
import { useEffect, useState } from "preact/hooks";
import { escapeControls } from "../../format.ts";
import { Diff } from "../../markdown/diff.tsx";
import { Problem } from "../../parts/labels.tsx";
import { get, reasonOf } from "../../state/api.ts";
import { Section } from "./sections.tsx";

/** A longer patch, or one with a binary file, is fetched only on request. */
const MOST_LINES = 5000;

interface Props {
  readonly run: string;
  readonly of?: string;
  readonly turn?: number;
  readonly assumption?: string;
  /** Leaves out the branch and the size, which the caller shows. */
  readonly bare?: boolean;
  /** The diff is fetched again whenever this value changes. */
  readonly version: string;
}

export function Changes(props: Props) {
  return (
    <Section title="Diff">
      <Patches {...props} />
    </Section>
  );
}

export function Patches({ version, bare, ...choice }: Props) {
  const [wantsAll, setWantsAll] = useState(false);
  const [shown, setShown] = useState<{ diffs?: DiffDescription[]; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    load(choice, wantsAll).then(
      (diffs) => isCurrent && setShown({ diffs }),
      (error) => isCurrent && setShown({ problem: reasonOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [version, wantsAll]);
  return (
    <>
      <Problem>{shown.problem}</Problem>
      {shown.diffs?.map((diff) => (
        <Patch key={diff.worktree} diff={diff} bare={bare} onWant={() => setWantsAll(true)} />
      ))}
    </>
  );
}

async function load(
  choice: Omit<Props, "version" | "bare">,
  all: boolean,
): Promise<DiffDescription[]> {
  const read = async (stat?: 1) =>
    (await get<{ diffs: DiffDescription[] }>("diff", { ...choice, stat })).diffs;
  if (all) return read();
  const stats = await read(1);
  const files = stats.flatMap(({ files }) => files);
  const lines = files.reduce((sum, { insertions, deletions }) => sum + insertions + deletions, 0);
  const isLight = files.length > 0 && lines <= MOST_LINES && !files.some(({ binary }) => binary);
  return isLight ? read() : stats;
}

function Patch({ diff, bare, onWant }: { diff: DiffDescription; bare?: boolean; onWant(): void }) {
  const { branch, files, patch, lacksWork } = diff;
  return (
    <>
      {!bare && (
        <p class="facts">
          <code>{escapeControls(branch)}</code>
          <span>{diffText({ ...diff, files: files.length })}</span>
        </p>
      )}
      {lacksWork && (
        <p class="aside">Work there has not finished, so its latest changes are missing.</p>
      )}
      {patch && <Diff text={patch} />}
      {patch === undefined && files.length > 0 && (
        <button type="button" class="plain" onClick={onWant}>
          Show the patch, which is long or has a binary file
        </button>
      )}
    </>
  );
}
