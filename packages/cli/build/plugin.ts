import type { Options } from "tsup";

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number];
type PluginBuild = Parameters<Plugin["setup"]>[0];
export type Metafile = NonNullable<Parameters<Parameters<PluginBuild["onEnd"]>[0]>[0]["metafile"]>;
