import { type ChildProcess, spawn } from "node:child_process";
import { MARK_PREFIX } from "./marks.ts";

/** How the processes of the machine are listed. */
export type Listing = "proc" | "ps";

/**
 * `marked` prints the pids whose environment holds `$mark`, and `endings` what follows it there.
 * `living` prints `pid:parent:group` for all but zombies. The prefix and the mark never stand
 * together in a command line, or `ps` would find the search itself.
 */
const LISTINGS: Record<Listing, string> = {
  proc: String.raw`
marked() { grep -lsaF "${MARK_PREFIX}$mark" /proc/[0-9]*/environ | sed 's/[^0-9]//g'; }
endings() { grep -hsao "${MARK_PREFIX}$mark[0-9a-f]*" /proc/[0-9]*/environ | sed 's/.*=//'; }
living() {
  cat /proc/[0-9]*/stat | sed -n 's/^\([0-9]*\) .*) [^ZX] \([0-9]*\) \([0-9]*\) .*/\1:\2:\3/p'
}`,
  ps: String.raw`
marked() {
  ps axeww -o pid= -o command= | sed -n "s/^ *\([0-9]*\) .*${MARK_PREFIX}\($mark\).*/\1/p"
}
endings() {
  ps axeww -o command= | sed -n "s/.*${MARK_PREFIX}\($mark\)\([0-9a-f]*\).*/\2/p"
}
living() {
  ps ax -o pid= -o ppid= -o pgid= -o stat= |
    sed -En 's/^ *([0-9]+) +([0-9]+) +([0-9]+) +[^ZX ].*/\1:\2:\3/p'
}`,
};

/**
 * `sweep` ends the processes that carry `$mark` or belong to `$groups`. Their children and
 * group-mates go too, which catches a command that cleared its environment. Each gets one TERM,
 * and KILL after about two seconds; whatever still lives some seconds later fails the sweep. A
 * listing can miss a process in the middle of a fork or an exec, so only two empty ones in a row
 * end it. `$spare` is awf itself, which a process of the tree may have started.
 *
 * With `$narrow`, the marked processes may share a group with the user's shell. Only their children
 * in that same group go with them then, which also spares a service or an attempt that they have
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
 * Starts a shell that runs `script` with `sweep` defined. It is a shell so that the watchdog,
 * which must do the same work once awf is dead, can share it. It has its own session, out of reach
 * of a signal to awf's group, and no marks. The script travels in the environment, which keeps
 * `ps` readable and paths out of `pgrep -f`.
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

/** As `sweep`, for processes that awf did not start, and so did not give a group of their own. */
export function sweepNarrowly(mark: string, listing?: Listing): Promise<boolean> {
  return runSweep(mark, "narrow=1", listing);
}

/** Ends the children that this process has not detached, such as one that `execSync` waits for. */
export function sweepOwnChildren(listing?: Listing): Promise<boolean> {
  const own = `$(living | sed -n 's/^\\(${process.pid}:\\)[0-9]*:/\\1/p')`;
  return runSweep("", `marked() { :; }; narrow=1 roots=${own}`, listing);
}

/** What follows an owner's mark in the processes that carry it. Never rejects. */
export async function marksInUse(owner: string, listing?: Listing): Promise<Set<string>> {
  try {
    const { stdout } = startSweeper("awf-sweep", owner, "endings", listing, "pipe").on(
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
