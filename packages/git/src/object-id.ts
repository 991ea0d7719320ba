/** Validates an id from the record, because it goes on git's command line. */
export function objectId(id: string): string {
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id)) return id;
  throw new Error(`${JSON.stringify(id)} is not the id of a git object`);
}
