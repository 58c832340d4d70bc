/** zlib and gzip, with a limit on what a small block may grow into. */

import { Decompress, zlibSync } from "fflate";

import { orRefuse, refuse } from "../errors.ts";
import { MEGABYTE, joined } from "./encoding.ts";

export const LARGEST = 32 * MEGABYTE;
const STEP = 4096; // Deflate can make this about a thousand times larger, and no more.

export const pack = (data: Uint8Array) => zlibSync(data, { level: 9 });

/** Zeros after the stream are padding. `damaged` is the message for a stream that is not whole. */
export function unpack(padded: Uint8Array, damaged: string): Uint8Array {
  // This may take the end of a checksum too, which nothing reads: signatures do its work.
  const data = padded.subarray(0, padded.findLastIndex((byte) => byte > 0) + 1);
  const parts: Uint8Array[] = [];
  let size = 0;
  const unpacker = new Decompress((part) => {
    size += part.length;
    if (size > LARGEST) refuse("it unpacks to more than the limit of 32 MB.");
    parts.push(part);
  });
  orRefuse(() => {
    for (let at = 0; at < data.length; at += STEP) unpacker.push(data.subarray(at, at + STEP));
  }, damaged);
  return joined(...parts);
}
