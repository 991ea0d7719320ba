/** What a model reads in place of the answer to a question that nobody answered. */
export const NOBODY_ANSWERED =
  "(Nobody answered this question. Go on with your own best judgement.)";
