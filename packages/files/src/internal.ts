// For awf's own packages. Anything here may change or go in any release.

export { type Decoded, decodeBytes } from "./decode-bytes.ts";
export { hideFolder, tryToHideFolder } from "./hide-folder.ts";
export { installedManifest } from "./packages.ts";
export { foldersAbove, isFile, isFolder, isWithin, isWithinAny } from "./paths.ts";
export { leadsInto, realPath, type Trace, trace } from "./symlinks.ts";
