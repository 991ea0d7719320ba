// For awf's own packages. Anything here may change or go in any release.

export { createOnce } from "./create-once.ts";
export { type Decoded, decodeBytes } from "./decode-bytes.ts";
export { hideFolder, tryToHideFolder } from "./hide-folder.ts";
export { installedManifest } from "./packages.ts";
export {
  foldersAbove,
  isFile,
  isFolder,
  isWithin,
  isWithinAny,
  namesIn,
  upToFirstFile,
} from "./paths.ts";
export { isPidInUse } from "./pids.ts";
export { findProgram, isProgram, pathFolders } from "./programs.ts";
export { replaceFile } from "./replace-file.ts";
export { type Frame, userFramesIn, withSourceText } from "./stack-frames.ts";
export { isSamePath, isSymlink, leadsInto, realPath, type Trace, trace } from "./symlinks.ts";
