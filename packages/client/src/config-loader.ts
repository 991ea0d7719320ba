/** Runs a configuration file, and gives its default export. */
export type ConfigLoader = (file: string) => Promise<unknown>;

let loader: ConfigLoader = async (file) => {
  const { createJiti } = await import("jiti");
  return createJiti(file, { fsCache: false }).import(file, { default: true });
};

/** For the `awf` command, whose loader also provides packages that a project has not installed. */
export function useConfigLoader(own: ConfigLoader): void {
  loader = own;
}

export function runConfig(file: string): Promise<unknown> {
  return loader(file);
}
