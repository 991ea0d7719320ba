/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** An object whose fields are JSON. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}
