/** A text written as its differences from another, so that what many texts share is sent once. */

import { refuse } from "../errors.ts";
import { numberIn } from "./encoding.ts";
import { LARGEST } from "./packing.ts";

// How many new bytes follow; then the start and length of a run to copy from the common text.
const STEP = 12;

/** `damaged` is the message for a patch that does not fit. */
export function patched(patch: Uint8Array, common: Uint8Array, damaged: string): Uint8Array {
  const parts: Uint8Array[] = [];
  let [at, size] = [0, 0];
  while (at < patch.length) {
    const field = (n: number) => numberIn(patch.subarray(at + 4 * n, at + 4 * n + 4));
    const [added, start, length] = [field(0), field(1), field(2)];
    at += STEP + added;
    size += added + length;
    if (at > patch.length || start + length > common.length || size > LARGEST) refuse(damaged);
    if (added) parts.push(patch.subarray(at - added, at));
    if (length) parts.push(common.subarray(start, start + length));
  }
  const text = new Uint8Array(size);
  let done = 0;
  for (const part of parts) {
    text.set(part, done);
    done += part.length;
  }
  return text;
}
