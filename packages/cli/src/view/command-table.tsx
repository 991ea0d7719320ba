import { counted, elapsed } from "@awf/client/internal/figures";
import type { CommandSpan } from "@awf/core";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import stringWidth from "string-width";
import { CELL_LENGTH, clip, oneLine } from "./fit-text.ts";

const MOST_ROWS = 4;

export interface CommandTableProps {
  /** The commands that are running. */
  readonly commands: readonly CommandSpan[];
  readonly room: number;
  readonly columns: number;
  readonly now: number;
}

/** How many of the `room` rows the commands get. */
export function commandRows(commands: readonly CommandSpan[], room: number): number {
  return Math.max(0, Math.min(commands.length, MOST_ROWS, Math.floor(room / 2)));
}

/** The commands that have run longest, and a count of the rest. */
export function CommandTable({ commands, room, columns, now }: CommandTableProps): ReactElement {
  const shown = commands.slice(0, commands.length > room ? Math.max(0, room - 1) : room);
  const hidden = commands.length - shown.length;
  const more = counted(hidden, shown.length > 0 ? "more command" : "command");
  return (
    <Box flexDirection="column">
      {shown.map(({ id, purpose, command, cwd, startedAt }) => {
        const place = cwd === "." ? "" : ` in ${cwd.split("/").at(-1)}`;
        const facts = oneLine(
          `  ${purpose === "exec" ? "" : `${purpose} `}${elapsed(now - startedAt)}${place}`,
        );
        const about = clip(facts, Math.floor(columns / 2));
        return (
          <Text key={id} wrap="truncate">
            <Text color="blue">{"  $ "}</Text>
            {clip(oneLine(command.slice(0, CELL_LENGTH)), columns - 4 - stringWidth(about))}
            <Text dimColor>{about}</Text>
          </Text>
        );
      })}
      {hidden > 0 && room > 0 && <Text dimColor>{clip(`    ${more} running`, columns)}</Text>}
    </Box>
  );
}
