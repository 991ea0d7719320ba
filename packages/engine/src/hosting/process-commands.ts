import { join } from "node:path";
import { type Clock, formatDuration, type ShellCommand } from "@awf/core";
import type { Environment } from "@awf/harness";
import type { CommandOwner, Invocation } from "@awf/harness/internal";
import type { CommandHost, CommandRequest } from "./command-host.ts";

/** Wraps `invocation` so that it runs in the request's sandbox. */
export type WrapCommand = (
  invocation: Invocation,
  request: CommandRequest,
) => Promise<Invocation & { release?(): Promise<void> }>;

interface ProcessCommandsDeps {
  readonly owner: CommandOwner;
  readonly clock: Clock;
  /** The run's folder. Without it, only the end of the output is kept. */
  readonly folder?: string;
  readonly wrap?: WrapCommand;
  env(): Environment;
}

/** Runs commands in real processes. */
export function processCommands(deps: ProcessCommandsDeps): CommandHost {
  const { owner, clock, folder, wrap } = deps;
  const fileOf = ({ id }: CommandRequest): string => join("commands", `${id}.log`);

  return {
    outputOf: (request) => (folder === undefined ? undefined : fileOf(request)),
    async run(request) {
      const { purpose, cwd, input, timeoutMs, signal } = request;
      // A program that trusts PWD would otherwise take awf's folder for its own.
      const plain = {
        ...wordsOf(request.command),
        env: { ...deps.env(), PWD: cwd, ...request.env },
      };
      const { release, ...invocation } = { ...plain, ...(await wrap?.(plain, request)) };

      const cut = new AbortController();
      const endWithScope = (): void => cut.abort(signal.reason);
      signal.addEventListener("abort", endWithScope);
      if (signal.aborted) endWithScope();
      const cancelTimeout =
        timeoutMs === undefined
          ? undefined
          : clock.at(clock.now() + timeoutMs, () =>
              cut.abort(`timed out after ${formatDuration(timeoutMs)}`),
            );
      try {
        return await owner.run({
          ...invocation,
          cwd,
          input,
          file: folder === undefined ? undefined : join(folder, fileOf(request)),
          signal: cut.signal,
          // Only `wf.exec` may leave processes running. A server left by one try of a check would
          // spoil the next.
          lingersUntil: purpose === "exec" ? signal : undefined,
        });
      } finally {
        cancelTimeout?.();
        signal.removeEventListener("abort", endWithScope);
        await release?.();
      }
    },
  };
}

function wordsOf(command: ShellCommand): Pick<Invocation, "command" | "args"> {
  if (typeof command === "string") return { command: "/bin/sh", args: ["-c", "--", command] };
  const [program = "", ...args] = command;
  return { command: program, args };
}
