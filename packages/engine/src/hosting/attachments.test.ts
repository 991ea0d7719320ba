import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { attach } from "./attachments.ts";

const GIF = Buffer.from("R0lGODlhAQABAAAAACw=", "base64");

function place() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "awf-attach-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const cwd = join(root, "work");
  fs.mkdirSync(cwd);
  return { root, cwd, attaching: (file) => attach([file], cwd, join(root, "copies")) };
}

test("an image can be sent again after the agent has deleted it", async () => {
  const { cwd, attaching } = place();
  const shot = join(cwd, "shot.gif");
  fs.writeFileSync(shot, GIF);
  const first = await attaching(shot);
  fs.rmSync(shot);

  expect(first).toMatchObject({ paths: [shot], images: [{ mediaType: "image/gif" }] });
  expect(fs.readFileSync(first.images[0].path)).toEqual(GIF);
  expect(await attaching(shot)).toEqual(first);
});

test.each([
  ["a link out of the agent's folder", (path, root) => fs.symlinkSync(join(root, "out.gif"), path)],
  ["a large image", (path) => fs.writeFileSync(path, Buffer.concat([GIF], 4 * 2 ** 20))],
  ["an empty file", (path) => fs.writeFileSync(path, "")],
])("%s goes by its path alone", async (_, make) => {
  const { root, cwd, attaching } = place();
  fs.writeFileSync(join(root, "out.gif"), GIF);
  const shot = join(cwd, "shot.gif");
  make(shot, root);
  expect(await attaching(shot)).toEqual({ paths: [shot], images: [] });
});
