import { answer } from "@awf/testing";

export default {
  agents: { medic: answer("A full disk.") },
  events: [
    { name: "alert", data: { text: "The site is slow." } },
    { name: "alert", data: { text: "The site is down." } },
    { name: "over", data: {} },
  ],
} as const;
