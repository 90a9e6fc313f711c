// Text as a part of an address.

/** Deflate expands at most about a thousandfold, so a piece cannot overshoot the limit by much. */
const PIECE_BYTES = 1024;

/** Its checksum shows up any damage. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A few hundred bytes can inflate to gigabytes, hence the limit. `instead` is what else to ask for. */
export async function unpack(
  packed: string,
  largestBytes: number,
  instead: string,
): Promise<string> {
  let text: string | null;
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    text = await inflate(
      Uint8Array.from(binary, (letter) => letter.charCodeAt(0)),
      largestBytes,
    );
  } catch {
    throw new Error(
      `This link is damaged, or was cut short on its way. Ask for it again, or for ${instead}.`,
    );
  }
  if (text !== null) return text;
  throw new Error(
    `This link holds more than ${largestBytes / 2 ** 20} MiB, which is too much to open.`,
  );
}

/** Null past the limit. */
async function inflate(
  bytes: Uint8Array<ArrayBuffer>,
  largestBytes: number,
): Promise<string | null> {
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
    if (size > largestBytes) {
      await reader.cancel();
      return null;
    }
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}
