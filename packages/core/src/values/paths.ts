// Paths as the record stores them, with `/` between names. `core` cannot use `node:path`.

/** Whether `path` is `folder` or lies inside it. Neither is normalised. */
export function containsPath(folder: string, path: string): boolean {
  return `${path}/`.startsWith(withSlash(folder));
}

/** `folder`, ending in a slash. */
export function withSlash(folder: string): string {
  return folder.endsWith("/") ? folder : `${folder}/`;
}

/** Resolves `path` against the absolute `cwd`, and removes each `.` and `..`. */
export function absolutePath(cwd: string, path: string): string {
  const names: string[] = [];
  for (const name of (path.startsWith("/") ? path : `${cwd}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}
