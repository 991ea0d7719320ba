import { inline } from "./quoting.ts";

export const NOBODY_ANSWERED = "Nobody answered. Go on, using your own judgement.";

export const SENT_ON_ITS_WAY =
  "Your question was sent to someone who may take a while. End your turn now with no result: the answer starts your next turn.";

export const NO_ANSWER_YET =
  "No answer yet. Do what needs none, then end your turn with no result: the answer starts your next turn.";

export const PERMISSION_ASKED =
  "This needs a permission, which has been asked for. End your turn now with no result: the answer starts your next turn.";

export const SERVER_ASKED =
  "The MCP server needs an answer from your user, who has been asked. End your turn now with no result. When the answer starts your next turn, make the same call again.";

export const PERMITTED = "That grants the permission: make exactly the same call again.";

export function permissionQuestion(call: string): string {
  return `Allow this? ${call}`;
}

export function denied(because = "the workflow does not allow it"): string {
  return `Permission denied: ${because}. Find another way, or go on without it.`;
}

export function userAnswered(text: string): string {
  return `Your user answered: ${text}`;
}

/** The user's words carry the operator's authority, so they are not quoted as a peer's are. */
export function fromUser(text: string, about: string | undefined): string {
  return about === undefined
    ? `Your user says:\n${text}`
    : `You asked your user ${inline(about)}. The answer:\n${text}`;
}

export function nobodyAnswered(question: string): string {
  return `You asked your user ${inline(question)}. ${NOBODY_ANSWERED}`;
}
