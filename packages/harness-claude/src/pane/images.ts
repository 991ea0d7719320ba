import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Image, Pane } from "@awf/harness";

const TIMEOUT_MS = 10_000;

/**
 * Pastes each image's path alone. claude then attaches the image, and shows `[Image #1]` instead.
 */
export async function attachImages(
  pane: Pane,
  images: readonly Image[],
  scratch: string,
): Promise<void> {
  const labels = async (): Promise<string[]> =>
    (await pane.screen()).match(/\[Image\s+#\d+\]/g) ?? [];
  for (const { path, mediaType } of images) {
    // Use a copy: claude goes by the extension, and reads some characters of a name as shell
    // escapes.
    const copy = join(scratch, `image-${randomUUID()}.${mediaType.replace("image/", "")}`);
    await copyFile(path, copy, constants.COPYFILE_EXCL);
    const before = await labels();
    const deadline = performance.now() + TIMEOUT_MS;
    if (!(await pane.paste(copy))) return;
    while ((await labels()).every((label) => before.includes(label))) {
      // On a timeout the path stays in front of the prompt, so the model can still read the file.
      if (performance.now() > deadline) break;
      await sleep(50);
    }
  }
}
