export * from "./bot-process.ts";
export * from "./slack-message.ts";
export * from "./slack-stand-in.ts";
export * from "./workspace.ts";
