import { join } from "node:path";
import { quotedFew } from "../file-list.ts";
import { hasCommit, headOf, isAncestor } from "../history.ts";
import type { Tree } from "../tree.ts";
import { withBranchLock } from "./branch-lock.ts";
import { type Change, changesBetween } from "./changes.ts";
import { checkoutsOf, checkReady } from "./checkouts.ts";
import { commitWork, keepFirstParent, type Worksite, worksiteOf } from "./commit.ts";
import { mergeHeadOf } from "./conflicts.ts";
import {
  type Abandoning,
  type LandingRequest,
  type Problem,
  Refusal,
  type TryResult,
} from "./contract.ts";
import { fastForward, finishFastForward } from "./fast-forward.ts";
import { clearAfterKill, mergeTip, removeAddedFiles, undoMerge } from "./merge.ts";
import { withOwnLocks } from "./own-locks.ts";
import { forkPoint, refuseCopied, refuseGuarded } from "./refusals.ts";
import { type Site, sharedFile, siteOf } from "./site.ts";
import { refuseConfinedUpdate, refuseUnpushedSubmodules } from "./submodules.ts";
import { checkName, readTarget, swapTip, type Target } from "./target.ts";

/**
 * Landings wait for each other, so only something else, such as the check, can move `onto`
 * meanwhile.
 */
const MAX_ROUNDS = 10;
const OWN_LOCKS = ["index", "HEAD", "ORIG_HEAD", "AUTO_MERGE", "MERGE_MSG", "MERGE_RR"];
const LOCK_FILE = /(?:^|\/)(?:[^/]*[.-]lock(?:b|file|\.json|\.yaml)?|go\.sum|requirements\.txt)$/;

/** Why a round must be done again: `onto` has moved, or the check has changed these files. */
type Again =
  { readonly kind: "overtaken" } | { readonly kind: "changed"; readonly files: string[] };

/**
 * One try at a landing. It is safe to repeat after a kill at any point, given what its callbacks
 * had recorded by then.
 */
export async function tryLanding(tree: Tree, request: LandingRequest): Promise<TryResult> {
  const { onto, branch } = request;
  try {
    const site = await worksiteOf(await siteOf(tree));
    checkName(onto);
    return await withBranchLocks(site, request, async () => {
      // A killed landing onto this worktree's branch may have left the worktree half updated.
      await finishFastForward(site, { ...request, onto: branch });
      const land = onto === branch ? commitOnly : landInRounds;
      return inWorktree(site, branch, () => land(site, request));
    });
  } catch (error) {
    if (error instanceof Refusal) return { kind: "refused", reason: error.message };
    throw error;
  }
}

/** Undoes the merge that a landing has left for an agent, if that is still under way. */
export async function abandonLanding(tree: Tree, request: Abandoning): Promise<void> {
  const { branch, tip } = request;
  const site = await siteOf(tree);
  if (mergeHeadOf(site) === tip)
    await inWorktree(site, branch, () => undoMerge(site, request, tip));
}

/**
 * Locks `onto`, and the worktree's own branch too, because a landing onto that branch would change
 * the worktree's index and files. The locks are taken in order of name, which prevents a deadlock.
 */
function withBranchLocks<Value>(
  site: Site,
  { onto, branch, signal, log }: LandingRequest,
  work: () => Promise<Value>,
): Promise<Value> {
  const withLock = (name: string, inner: () => Promise<Value>): Promise<Value> => {
    const which = name === onto ? `onto ${onto}` : `that uses ${branch}`;
    const onWait = (): void => log(`waiting for another landing ${which}`);
    return withBranchLock(sharedFile(site, name, "lock"), { signal, onWait }, inner);
  };
  if (onto === branch) return withLock(onto, work);
  const [first, second] = onto < branch ? [onto, branch] : [branch, onto];
  return withLock(first, () => withLock(second, work));
}

function inWorktree<Value>(site: Site, branch: string, work: () => Promise<Value>): Promise<Value> {
  const locks = [
    ...OWN_LOCKS.map((name) => join(site.own, `${name}.lock`)),
    join(site.common, `refs/heads/${branch}.lock`),
  ];
  return withOwnLocks(sharedFile(site, site.own, "working"), locks, work);
}

/**
 * A landing onto the worktree's own branch, which only commits: there is nothing to merge or move.
 */
async function commitOnly(site: Worksite, request: LandingRequest): Promise<TryResult> {
  const { onto, base: tip } = request;
  if (request.hasCheck)
    throw new Refusal(
      `${onto} is the worktree's own branch, so no check could keep the work off it. Leave out \`check\`, or land onto another branch.`,
    );
  const problem = await commitWork(site, request, tip);
  if (problem) return { kind: "problem", problem };
  const { commit } = await headOf(site.git);
  await refuseCopied(site, request, { head: commit, tip }, []);
  return { kind: "landed", commit, tip };
}

async function landInRounds(site: Worksite, request: LandingRequest): Promise<TryResult> {
  const { git } = site;
  const { onto, base, passed } = request;
  const readOnto = async (): Promise<Target> => {
    const target = await readTarget(git, onto, base);
    await request.beforeUsing?.(target.tip);
    return target;
  };
  await finishFastForward(site, request);
  if (passed && (await hasCommit(git, passed.commit))) {
    const { tip, exists } = await readOnto();
    if (exists && (await isAncestor(git, passed.commit, tip)))
      return { kind: "landed", commit: passed.commit, tip: passed.tip };
  }
  await clearAfterKill(site, request);

  let changedBefore = false;
  for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
    request.signal.throwIfAborted();
    const result = await round(site, request, await readOnto());
    if (result.kind === "overtaken") request.log(`${onto} has moved, so the landing starts again`);
    else if (result.kind !== "changed") return result;
    else if (changedBefore) {
      throw new Refusal(
        `The check changes ${quotedFew(result.files)} each time that it runs, so no commit is what it passed. Make the check leave tracked files alone.`,
      );
    }
    changedBefore = result.kind === "changed";
  }
  throw new Refusal(
    `${onto} moved during each of ${MAX_ROUNDS} tries. Stop whatever keeps moving it.`,
  );
}

async function round(
  site: Worksite,
  request: LandingRequest,
  target: Target,
): Promise<TryResult | Again> {
  const { git } = site;
  const { tip } = target;
  const uncommitted = await commitWork(site, request, tip);
  if (uncommitted) {
    await refuseUnreadyCheckouts(site, request, target, []);
    return { kind: "problem", problem: uncommitted };
  }
  const { commit: head } = await headOf(git);
  const fork = await forkPoint(site, request.onto, { head, tip });
  if (fork === head) return landNothing(site, request, target);

  // Refuse for anything that no agent could fix, before a check or a turn is paid for.
  const own = await changesBetween(git, fork, head);
  const incoming = await changesBetween(git, fork, tip);
  const arrived = new Set(incoming.map(({ listed }) => listed));
  refuseGuarded(site, request, own);
  await refuseCopied(site, request, { head, tip }, incoming);
  await refuseUnpushedSubmodules(site, own);
  refuseConfinedUpdate(site, incoming);
  const onlyOwn = own.filter(({ listed }) => !arrived.has(listed));
  await refuseUnreadyCheckouts(site, request, target, onlyOwn);

  await request.beforeMerge({ head, tip });
  if (fork === tip) await keepFirstParent(site, request, { head, tip });
  const conflict =
    fork === tip ? undefined : await mergeTip(site, request, { head, tip }, incoming);
  if (conflict) return { kind: "problem", problem: conflict };
  return checkAndMove(site, request, target, { head, incoming });
}

async function checkAndMove(
  site: Site,
  request: LandingRequest,
  target: Target,
  { head, incoming }: { head: string; incoming: readonly Change[] },
): Promise<TryResult | Again> {
  const { git } = site;
  const { tip } = target;
  // From here on only these ids count, wherever anyone moves the worktree's branch.
  const { commit, tree, parents } = await headOf(git);
  const isOwn = commit === head || parents.join() === [tip, head].join();
  if (!isOwn) return { kind: "changed", files: ["HEAD"] };
  const changes = await changesBetween(git, tip, commit);
  // A merge can follow a rename, and so carry a change into a file that the work never touched.
  refuseGuarded(site, request, changes);
  await refuseGuardedStart(site, request, target);

  const { ok, output, broken } = await request.judge({ commit, tree, tip });
  const files = request.hasCheck ? await removeAddedFiles(site, request, tree) : [];
  if (broken) throw new Refusal(`The check itself is at fault. Fix it in the workflow.\n${output}`);
  if (!ok) return { kind: "problem", problem: failedCheck(output, incoming) };
  if (files.length > 0) return { kind: "changed", files };

  request.signal.throwIfAborted();
  const moved = await fastForward(site, request, target, commit, changes);
  return moved ? { kind: "landed", commit, tip } : { kind: "overtaken" };
}

async function landNothing(
  site: Site,
  request: LandingRequest,
  target: Target,
): Promise<TryResult | Again> {
  const { tip, exists } = target;
  if (!exists) {
    await refuseUnreadyCheckouts(site, request, target, []);
    await refuseGuardedStart(site, request, target);
    if (!(await swapTip(site, target, tip))) return { kind: "overtaken" };
  }
  return { kind: "landed", commit: tip, tip, nothing: true };
}

/** A sandboxed agent can forge the remote's branch from which a missing `onto` would start. */
async function refuseGuardedStart(site: Site, request: LandingRequest, target: Target) {
  if (site.tree.confined && !target.exists)
    refuseGuarded(site, request, await changesBetween(site.git, request.base, target.tip));
}

async function refuseUnreadyCheckouts(
  site: Site,
  request: LandingRequest,
  target: Target,
  changes: readonly Change[],
): Promise<void> {
  for (const checkout of await checkoutsOf(site, request))
    if (checkout.own !== site.own) await checkReady(checkout, target, changes);
}

function failedCheck(output: string, incoming: readonly Change[]): Problem {
  const lockFiles = incoming.map(({ name }) => name).filter((name) => LOCK_FILE.test(name));
  return { kind: "check", output, ...(lockFiles.length > 0 && { lockFiles }) };
}
