import { type Environment, findExecutable, runCommand } from "@awf/harness";

/** Each program that Linux needs, and the package that has it. */
const PACKAGES = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep", bash: "bash" };
const NAMESPACES = ["--unshare-user", "--unshare-net", "--unshare-pid"];

export interface Tools {
  /** The paths of the programs that were found. */
  readonly programs: readonly string[];
  /** What is missing, each as a phrase that ends with the next step. */
  readonly lacks: readonly string[];
}

export async function findTools(env: Environment): Promise<Tools> {
  const { platform, arch } = process;
  if (platform === "darwin") return { programs: [], lacks: [] };
  // On other systems the runtime has no filter for unix sockets, and would run without one.
  if (platform !== "linux" || (arch !== "x64" && arch !== "arm64")) {
    const here = `${platform} on ${arch}`;
    return { programs: [], lacks: [`it needs macOS, or Linux on x64 or arm64, not ${here}`] };
  }
  const found = await Promise.all(Object.keys(PACKAGES).map((name) => findExecutable(name, env)));
  const programs = found.filter((path) => path !== undefined);
  const missing = Object.values(PACKAGES).filter((_, at) => found[at] === undefined);
  const lacks = [
    ...(missing.length === 0
      ? []
      : [`${missing.join(", ")} not found; install: apt-get install ${missing.join(" ")}`]),
    ...(found[0] === undefined ? [] : await tryNamespaces(found[0])),
  ];
  return { programs, lacks };
}

/** Runs bubblewrap inside bubblewrap, because the runtime nests namespaces. */
async function tryNamespaces(bwrap: string): Promise<string[]> {
  const root = ["--ro-bind", "/", "/"];
  const outer = [...NAMESPACES, ...root, "--proc", "/proc"];
  const args = [...outer, bwrap, "--unshare-user", ...root, "/bin/sh", "-c", ":"];
  const { failure } = await runCommand(bwrap, args, { env: {} });
  if (failure === undefined) return [];
  return [
    `bubblewrap cannot make its namespaces here (${failure}); allow unprivileged user namespaces, which containers and Ubuntu's AppArmor restrict`,
  ];
}
