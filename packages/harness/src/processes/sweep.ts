import { type ChildProcess, spawn } from "node:child_process";
import { MARK_PREFIX } from "./marks.ts";

/** How the processes of the machine are listed. */
export type Listing = "proc" | "ps";

/**
 * Shell functions that list processes:
 * - `marked` prints the pids whose environment holds `$mark`.
 * - `tree_ids` prints the text that follows `$mark` in those environments.
 * - `living` prints `pid:parent:group` for every process but zombies.
 *
 * The prefix and the mark never appear together in a command line, or `ps` would find the search
 * itself.
 */
const LISTINGS: Record<Listing, string> = {
  proc: String.raw`
marked() { grep -lsaF "${MARK_PREFIX}$mark" /proc/[0-9]*/environ | sed 's/[^0-9]//g'; }
tree_ids() { grep -hsao "${MARK_PREFIX}$mark[0-9a-f]*" /proc/[0-9]*/environ | sed 's/.*=//'; }
living() {
  cat /proc/[0-9]*/stat | sed -n 's/^\([0-9]*\) .*) [^ZX] \([0-9]*\) \([0-9]*\) .*/\1:\2:\3/p'
}`,
  ps: String.raw`
marked() {
  ps axeww -o pid= -o command= | sed -n "s/^ *\([0-9]*\) .*${MARK_PREFIX}\($mark\).*/\1/p"
}
tree_ids() {
  ps axeww -o command= | sed -n "s/.*${MARK_PREFIX}\($mark\)\([0-9a-f]*\).*/\2/p"
}
living() {
  ps ax -o pid= -o ppid= -o pgid= -o stat= |
    sed -En 's/^ *([0-9]+) +([0-9]+) +([0-9]+) +[^ZX ].*/\1:\2:\3/p'
}`,
};

/**
 * The shell function `sweep` kills the processes that carry `$mark` or belong to `$groups`. It also
 * kills their children and the rest of their groups, which catches a command that cleared its
 * environment. `$spare` is awf's own pid, since a process of the tree may have started awf.
 *
 * Each process gets one TERM, and KILL after about two seconds. The sweep fails if a process still
 * lives some seconds later. A listing can miss a process in the middle of a fork or an exec, so the
 * sweep ends only after two empty listings in a row.
 *
 * With `$narrow`, the marked processes may share a group with the user's shell. The sweep then adds
 * only their children in that same group, which also spares a service or an attempt that they have
 * detached. `$links` holds `pid:group` for each such parent.
 */
const SWEEP = `
has() { case " $1 " in *" $2 "*) return 0;; esac; return 1; }
find_tree() {
  seeds="$tree $(echo $(marked))" rows=$(living) tree= tree_groups=$groups links=$roots grew=1
  while [ "$grew" ]; do
    grew=
    for row in $rows; do
      pid=\${row%%:*} group=\${row##*:} parent=\${row#*:}; parent=\${parent%:*}
      has "$tree $spare" $pid && continue
      if [ "$narrow" ]; then has "$seeds" $pid || has "$links" $parent:$group || continue
      else has "$seeds" $pid || has "$tree" $parent || has "$tree_groups" $group || continue
      fi
      tree="$tree $pid" links="$links $pid:$group" grew=1
      [ $group -gt 1 ] && tree_groups="$tree_groups $group"
    done
  done
}
sweep() {
  round=0 tree= warned=
  while [ $round -lt 120 ]; do
    find_tree
    [ "$tree" ] || find_tree
    [ "$tree" ] || return 0
    for pid in $tree; do
      if [ $round -ge 40 ]; then kill -KILL $pid
      elif ! has "$warned" $pid; then kill -TERM $pid; warned="$warned $pid"
      fi
    done
    round=$((round + 1))
    if [ $round -le 4 ]; then sleep 0.01; else sleep 0.05; fi
  done
  return 1
}`;

/**
 * Starts a shell that runs `script` with `sweep` defined. The sweep is shell code so that the
 * watchdog can run it after awf has died. The shell has no marks, and has its own session, so a
 * signal to awf's group misses it. The script travels in the environment, which keeps `ps` readable
 * and keeps paths out of `pgrep -f`.
 */
export function startSweeper(
  name: string,
  mark: string,
  script: string,
  listing: Listing = process.platform === "linux" ? "proc" : "ps",
  output: "ignore" | "pipe" = "ignore",
): ChildProcess {
  return spawn("/bin/sh", ["-c", 'eval "$script"', name], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", output, "ignore"],
    env: {
      PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}`,
      LC_ALL: "C",
      mark,
      script: ["trap '' HUP INT TERM", LISTINGS[listing], SWEEP, script].join("\n"),
    },
  });
}

/** Ends the marked trees and the process groups. Resolves to whether all are gone; never rejects. */
export function sweep(
  mark: string,
  groups: readonly number[],
  listing?: Listing,
): Promise<boolean> {
  return runSweep(mark, `groups="${groups.join(" ")}"`, listing);
}

/**
 * Like `sweep`, for processes that awf did not start, and that may share the user's process group.
 */
export function sweepNarrowly(mark: string, listing?: Listing): Promise<boolean> {
  return runSweep(mark, "narrow=1", listing);
}

/** Ends the children that this process has not detached, such as one that `execSync` waits for. */
export function sweepOwnChildren(listing?: Listing): Promise<boolean> {
  const own = `$(living | sed -n 's/^\\(${process.pid}:\\)[0-9]*:/\\1/p')`;
  return runSweep("", `marked() { :; }; narrow=1 roots=${own}`, listing);
}

/** The ids of an owner's trees that still have a live process. Never rejects. */
export async function marksInUse(owner: string, listing?: Listing): Promise<Set<string>> {
  try {
    const { stdout } = startSweeper("awf-sweep", owner, "tree_ids", listing, "pipe").on(
      "error",
      () => {},
    );
    return new Set(stdout ? (await stdout.toArray()).join("").split("\n").filter(Boolean) : []);
  } catch {
    return new Set();
  }
}

async function runSweep(mark: string, settings: string, listing?: Listing): Promise<boolean> {
  const script = `spare=${process.pid}; ${settings}; sweep`;
  try {
    const shell = startSweeper("awf-sweep", mark, script, listing);
    return await new Promise((resolve) => {
      shell.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    });
  } catch {
    return false;
  }
}
