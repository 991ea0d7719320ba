import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AwfError } from "@awf/core";
import { type ConfinedFolder, confinementOf, foldersToConfine } from "@awf/core/internal";
import { isWithin } from "@awf/files/internal";
import type { Tree } from "@awf/git/internal";
import type { AgentSpec } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { ConfinementHost, SandboxOf } from "../hosting/confinement-host.ts";
import type { SandboxReach } from "../hosting/host.ts";

interface ConfinementDeps {
  readonly writer: AttemptWriter;
  /** Absent where no agent has a real sandbox. */
  readonly host?: ConfinementHost;
  readonly cwd: string;
}

type Owner = Omit<ConfinedFolder, "folder">;

/** Keeps what a sandboxed agent wrote from running outside its sandbox. */
export class Confinement {
  readonly #deps: ConfinementDeps;
  /** The sandboxed agents that this attempt has opened, even those that may write nothing. */
  readonly #opened = new Map<string, Owner>();

  constructor(deps: ConfinementDeps) {
    this.#deps = deps;
  }

  /**
   * Records the folders that a sandboxed agent may write, before the agent starts. An agent with no
   * sandbox has no `reach`.
   */
  async admit(
    { key, cwd, sandbox, env = {} }: AgentSpec & { readonly cwd: string },
    reach: SandboxReach | undefined,
  ): Promise<void> {
    this.#opened.delete(key);
    if (!reach) return;
    const { writer } = this.#deps;
    const checkouts = this.#checkouts(reach);
    const recorded = (real: string): string => {
      const [top = real] = foldersToConfine([real], [...checkouts.keys()]);
      return join(checkouts.get(top) ?? top, relative(top, real));
    };
    const withheld = Object.keys(env).sort();
    const owner: Owner = {
      agent: key,
      cwd: recorded(this.#real(cwd)),
      ...(sandbox && { sandbox: JSON.parse(JSON.stringify(sandbox)) }),
      ...(withheld.length > 0 && { withheld }),
    };
    this.#opened.set(key, owner);
    for (const top of foldersToConfine(reach.writable, [...checkouts.keys()])) {
      const confined = { folder: recorded(top), ...owner };
      if (!isDeepStrictEqual(writer.state.confined.get(confined.folder), confined))
        await writer.submitOrThrow({ type: "folder-confined", ...confined });
    }
  }

  /**
   * The sandbox for a command in `folder`, if any. The check of a sandboxed `agent` runs in that
   * agent's sandbox.
   */
  of(folder: string, agent?: string): SandboxOf | undefined {
    const { writer, cwd } = this.#deps;
    const own = agent === undefined ? undefined : this.#opened.get(agent);
    const owner = own ?? confinementOf(writer.state, folder, cwd) ?? this.#throughSymlinks(folder);
    if (!owner) return undefined;
    const place = resolve(cwd, owner.cwd);
    const worktree = this.worktreeAround(place);
    return {
      agent: owner.agent,
      sandbox: owner.sandbox,
      withheld: owner.withheld,
      cwd: place,
      worktree,
    };
  }

  /**
   * The top of the worktree that contains `folder`, an absolute path. A sandbox in `folder` may
   * read that whole worktree.
   */
  worktreeAround(folder: string): string | undefined {
    const { worktrees, unfinishedWorktrees } = this.#deps.writer.state;
    return [...worktrees.values(), ...unfinishedWorktrees.values()]
      .map(({ path }) => resolve(this.#deps.cwd, path))
      .find((top) => isWithin(folder, top));
  }

  /**
   * The paths, relative to the repository's top, that a landing of `tree` may not change. There are
   * none unless the tree is confined. Compare them with `guardedAmong`.
   */
  async guarded({ path }: Pick<Tree, "path">): Promise<string[]> {
    const { host } = this.#deps;
    const owner = this.of(path);
    if (!owner) return [];
    if (host) return host.guarded(owner, path);
    const why = `${owner.agent} wrote ${path} from a sandbox, and this host cannot tell which paths that guards.`;
    throw new AwfError("sandbox", why);
  }

  /** Maps the real path of the project, and of each worktree, to the path that the record uses. */
  #checkouts({ checkout }: SandboxReach): Map<string, string> {
    const project = this.#real(".");
    const top = checkout ?? project;
    const worktrees = [...this.#deps.writer.state.worktrees.values()];
    return new Map([
      [top, relative(project, top) || "."],
      ...worktrees.map(({ path }) => [this.#real(path), path] as const),
    ]);
  }

  #throughSymlinks(folder: string): Owner | undefined {
    const { confined } = this.#deps.writer.state;
    if (confined.size === 0) return undefined;
    const real = [...confined].map(
      ([name, it]) => [name, { ...it, folder: this.#real(name) }] as const,
    );
    return confinementOf({ confined: new Map(real) }, this.#real(folder));
  }

  #real(path: string): string {
    const whole = resolve(this.#deps.cwd, path);
    return this.#deps.host?.realPath(whole) ?? whole;
  }
}
