const PREFIX = "#flight=";
/** A few hundred bytes can inflate to gigabytes. An hour of hand flying is well under this. */
export const LARGEST_FLIGHT_BYTES = 4 * 1024 * 1024;
/** Deflate expands at most about a thousandfold, so a piece cannot overshoot the limit by much. */
const PIECE_BYTES = 1024;

/** The hash of an address that holds a whole flight. Its checksum shows up any damage. */
export async function packFlight(flight: string): Promise<string> {
  const stream = new Blob([flight]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function holdsFlight(hash: string): boolean {
  return hash.startsWith(PREFIX);
}

export async function unpackFlight(hash: string): Promise<string> {
  let text: string | null;
  try {
    const binary = atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    text = await inflate(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  } catch {
    throw new Error(
      "This link is damaged, or was cut short on its way. Ask for it again, or for the saved recording.",
    );
  }
  if (text === null) throw new Error("This link holds more than 4 MiB, which is too much to open.");
  return text;
}

/** Null past the limit. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      at += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LARGEST_FLIGHT_BYTES) {
      await reader.cancel();
      return null;
    }
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}
