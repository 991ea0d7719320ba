import type { Options } from "tsup";

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number];
export type PluginBuild = Parameters<Plugin["setup"]>[0];
