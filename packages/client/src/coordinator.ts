export { type Announcement, type AnnounceOptions, announce } from "./announce.ts";
export { awfHome, defaultRunRoot } from "./folders.ts";
