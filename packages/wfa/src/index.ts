export { openChannel } from "./channel/open-channel.ts";
export { decodeText } from "./decode-text.ts";
export type { Call, Channel, ChannelOptions, Input, Request, Response } from "./wire.ts";
