import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";

// awf run approval.ts --id launch -- --request "Ship 2.0 on Monday?"
// awf inbox --open                         # the request to owner, and after a week to director
// awf reply approval/launch owner 'Yes.'   # or as director, once they are asked
// The service sends the reminders. Without it, call `awf tick` from cron.
export default defineWorkflow({
  meta: { name: "approval", description: "Reminds daily, and escalates after a week" },
  args: z.object({ request: z.string().describe("What needs approval") }),
  events: { "owner:reply": ParticipantReply, "director:reply": ParticipantReply },

  async run(wf, { request }) {
    const owner = await wf.participants.connect({ key: "owner" });
    const director = await wf.participants.connect({ key: "director" });
    await owner.post(request);

    const week = wf.timer("escalation", "7d");
    for (let day = 1; ; day++) {
      const won = await wf.race("decision", { owner, week, reminder: "1d" });
      if (won.owner) return decision("owner", won.owner.text);
      if (won.week) break;
      await owner.post(`Reminder, day ${day}: ${request}`);
    }

    await director.post(`No answer for a week: ${request}`);
    const won = await wf.race("escalated", { owner, director });
    return decision(won.key, (won.owner ?? won.director).text);
  },
});

function decision(by: string, words: string) {
  return { by, approved: /^\s*(yes|approved?)\b/i.test(words), words };
}
