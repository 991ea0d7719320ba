import { AwfError } from "@awf/core";
import { decodeText } from "@awf/wfa";

const MOST_INPUT_BYTES = 1024 * 1024;

/** Reads all of standard input. `limit` goes in the error, to say how much the command accepts. */
export async function readInput(limit: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_INPUT_BYTES) {
      throw new AwfError(
        "too-large",
        `Standard input is over 1 MiB, and ${limit}. Put the content in a file, and send its path.`,
      );
    }
    chunks.push(chunk);
  }
  const decoded = decodeText(Buffer.concat(chunks));
  if ("problem" in decoded) throw new AwfError("usage", decoded.problem);
  return decoded.text;
}
