import { httpError, type Script, say, shell } from "@awf/scripted-model";
import { jsonLines } from "./awf-process.ts";
import { harnessProject } from "./harnesses.ts";

export const limitedUntil = (time: number) =>
  httpError(429, {
    headers: {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": String(time / 1000),
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    },
  });
export const inSeconds = (seconds: number) => (Math.floor(Date.now() / 1000) + seconds) * 1000;
export const finishes: Script = ({ step }) =>
  step === 0 ? shell("wfa result migrated") : say("Done.");

/** A project whose claude is logged in as with a subscription, by a variable. */
export async function onSubscription(...given: Parameters<typeof harnessProject>) {
  const project = await harnessProject(...given);
  delete project.env.ANTHROPIC_API_KEY;
  project.env.CLAUDE_CODE_OAUTH_TOKEN = "invented";
  const described = async () => jsonLines((await project.awf(["runs", "r1", "--json"])).stdout)[0];
  return { ...project, described };
}
