import { readFile } from "node:fs/promises";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { Image } from "@awf/harness";
import { refusal } from "./refusal.ts";

/** `text` as words for the model, after the images. */
export async function promptOf(
  text: string,
  images: readonly Image[] = [],
): Promise<acp.ContentBlock[]> {
  // A leading slash makes a command in ACP, and opencode drops one that it does not know.
  const literal = text.trimStart().startsWith("/") ? `Your task:\n${text}` : text;
  // A provider refuses half of a surrogate pair, in this request and in every later one.
  const wellFormed = literal.toWellFormed();
  return [...(await Promise.all(images.map(imageBlock))), { type: "text", text: wellFormed }];
}

async function imageBlock({ path, mediaType }: Image): Promise<acp.ContentBlock> {
  const data = await readFile(path, "base64").catch((error: Error) => {
    throw refusal(`The image ${path} could not be read: ${error.message}`);
  });
  return { type: "image", mimeType: mediaType, data };
}
