import { Writable } from "node:stream";
import { createClient } from "@awf/client";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { holderServer } from "../mcp/server.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { placeToList } from "../place/subfolder.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";

export async function mcp(options: PlaceOptions): Promise<number> {
  // Always pass a folder. Without one, the client would also find the runs of the user's other
  // projects.
  const { cwd = process.cwd(), runRoot } = placeToList(options);
  const place = { cwd, runRoot };
  const client = createClient(place);
  if (process.stdin.isTTY)
    stderr.lines(["This is an MCP server, for a coding agent to start. Ctrl-D ends it."]);

  const transport = new StdioServerTransport(process.stdin, protocolOutput());
  const server = serveStdio(() => holderServer(client, place), {
    transport,
    onerror: ({ message }) => stderr.lines([`awf mcp: ${message}`]),
  });
  await new Promise<unknown>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => resolve(onclose?.());
    void stdout.closed.then(resolve);
    // `on`, not `once`: a session may send several signals at once, and none may cut a wake short.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });

  await server.close();
  // This waits for the calls that have recorded an answer, and are still waking its run.
  await client.close();
  return 0;
}

/** Standard output, for the protocol alone: whatever a configuration prints goes to standard error. */
function protocolOutput(): Writable {
  divertStdout();
  return new Writable({
    write(chunk, _encoding, done) {
      stdout.raw(chunk);
      done();
    },
  });
}
