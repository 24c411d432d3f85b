// Her work, as the part of an address after the #. A browser never sends that part, so no server's
// limit on a request applies. It is compressed, and the checksum shows if it was cut short.

const FORMAT = "deflate";
const LONGEST = 200_000; // No work within the server's limits comes near this.

const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));

export async function pack(work) {
  const packed = await through(new CompressionStream(FORMAT), JSON.stringify(work)).arrayBuffer();
  const bytes = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null if it is not what `pack` makes. */
export async function unpack(packed) {
  if (packed.length > LONGEST) return null;
  try {
    const bytes = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const data = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
    const { dealtIn, ...rest } = await through(new DecompressionStream(FORMAT), data).json();
    const values = [...Object.values(dealtIn), ...Object.values(rest)];
    return values.every((value) => typeof value === "string") ? { dealtIn, ...rest } : null;
  } catch {
    return null;
  }
}
