import type { Overruled, TaskNotes } from "@awf/core";
import { excerpt, lines, paragraphs, quote } from "./quoting.ts";

/** For an agent whose worktree was restored because an assumption no longer holds. */
export const UNDONE =
  "Recent work in your worktree has been undone, because it rested on an assumption that no longer holds. The files and commits are back as they were before it, so read them again. Questions asked during that work are withdrawn, with their answers.";

/** A task's prompt, with the notes from the rewind that caused the task to be given again. */
export function withNotes(prompt: string, { note, overruled }: TaskNotes = {}): string {
  return paragraphs(
    overruled ? `${overruledBlock(overruled)}\n\nYour task, again:\n${prompt}` : prompt,
    note !== undefined && `This work is being tried again. The operator adds:\n${note}`,
  );
}

function overruledBlock(overruled: Overruled): string {
  const { id, participant, question, assume, answer, ref, withdrawn, sent } = overruled;
  // Repeat the earlier answers too, because the session may be new or may never have received them.
  const earlier = sent.flatMap(({ id: other, to, text, end, assumed }) => {
    if (assumed) return `You also asked ${to} ${excerpt(text)}. Go on with what you assumed there.`;
    if (other === id || !end || !("answer" in end)) return [];
    return `Earlier, ${to} answered your question ${excerpt(text)}. That still holds:\n${quote(end.answer)}`;
  });
  return paragraphs(
    lines(
      `You asked ${participant}:`,
      quote(question),
      "You went on with this assumption:",
      quote(assume),
      `${participant} has now overruled it, with this answer:`,
      quote(answer),
    ),
    lines(
      "All work since that question has been undone: the files and commits of your worktree are back as they were when you asked.",
      ref !== undefined &&
        `The undone work, uncommitted files included, is the git commit ${ref}. Take what still fits the answer, as with: git show ${ref}:<path>`,
    ),
    withdrawn.length > 0 &&
      lines(
        "Your later questions are withdrawn, and any answers to them no longer count. Ask again if you still need to:",
        ...withdrawn.map(({ to, text }) => `- to ${to}: ${excerpt(text)}`),
      ),
    ...earlier,
  );
}
