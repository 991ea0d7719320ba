// V8's serializer keeps what JSON loses: maps, sets, `undefined`, and which objects are the same.
// Node's modules are asked for only here, so a short run never loads them, and `core` still loads
// where there is no Node.
const v8 = () => process.getBuiltinModule("node:v8");
const zlib = () => process.getBuiltinModule("node:zlib");

/**
 * For an instance of a class, this keeps the fields, but neither the class nor any `#private`
 * field.
 */
export function encode(value: unknown): Uint8Array {
  return v8().serialize(value);
}

export function decode<Value>(bytes: Uint8Array): Value {
  return v8().deserialize(bytes);
}

/** About a quarter of the nesting that V8 can decode. */
const SPARE_LEVELS = 500;

/**
 * As `encode`, for bytes that are decoded when it is too late to do without them. V8 encodes values
 * that are nested too deeply to decode, so this throws unless `value` decodes with room to spare.
 */
export function encodeDecodable(value: unknown): Uint8Array {
  let deeper = value;
  for (let level = 0; level < SPARE_LEVELS; level++) deeper = { deeper };
  decode(encode(deeper));
  return encode(value);
}

export function compress(bytes: Uint8Array): Uint8Array {
  return zlib().deflateRawSync(bytes);
}

export function decompress(bytes: Uint8Array): Uint8Array {
  return zlib().inflateRawSync(bytes);
}

/** Puts a checksum of `version` and the bytes in front of them. */
export function seal(version: string, bytes: Uint8Array): Uint8Array {
  const sealed = new Uint8Array(4 + bytes.length);
  new DataView(sealed.buffer).setUint32(0, checksum(version, bytes));
  sealed.set(bytes, 4);
  return sealed;
}

/** Undefined if the bytes are damaged, or were sealed by another version. */
export function unseal(version: string, sealed: Uint8Array): Uint8Array | undefined {
  if (sealed.length <= 4) return undefined;
  const bytes = sealed.subarray(4);
  const expected = new DataView(sealed.buffer, sealed.byteOffset).getUint32(0);
  return checksum(version, bytes) === expected ? bytes : undefined;
}

function checksum(version: string, bytes: Uint8Array): number {
  return zlib().crc32(bytes, zlib().crc32(version));
}
