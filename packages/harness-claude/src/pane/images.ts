import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Image, Pane } from "@awf/harness";

const PATIENCE_MS = 10_000;

/** claude attaches an image whose path is pasted by itself, and shows `[Image #1]` in its place. */
export async function attachImages(
  pane: Pane,
  images: readonly Image[],
  scratch: string,
): Promise<void> {
  const labels = async (): Promise<string[]> =>
    (await pane.screen()).match(/\[Image\s+#\d+\]/g) ?? [];
  for (const { path, mediaType } of images) {
    // claude goes by the extension, and takes some characters of a name for shell escapes.
    const copy = join(scratch, `image-${randomUUID()}.${mediaType.replace("image/", "")}`);
    await copyFile(path, copy, constants.COPYFILE_EXCL);
    const before = await labels();
    const deadline = performance.now() + PATIENCE_MS;
    if (!(await pane.paste(copy))) return;
    while ((await labels()).every((label) => before.includes(label))) {
      // The path stays in the box, in front of the prompt, and the model can read the file.
      if (performance.now() > deadline) break;
      await sleep(50);
    }
  }
}
