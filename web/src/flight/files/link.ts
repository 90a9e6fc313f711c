import { pack, unpack } from "../../design/packing";

const PREFIX = "#flight=";
/** An hour of hand flying is well under this. */
export const LARGEST_FLIGHT_BYTES = 4 * 1024 * 1024;

/** The hash of an address that holds a whole flight. */
export async function packFlight(flight: string): Promise<string> {
  return PREFIX + (await pack(flight));
}

export function holdsFlight(hash: string): boolean {
  return hash.startsWith(PREFIX);
}

export function unpackFlight(hash: string): Promise<string> {
  return unpack(hash.slice(PREFIX.length), LARGEST_FLIGHT_BYTES, "the saved recording");
}
