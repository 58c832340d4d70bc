/** A dispatch: a document that the referee has signed and encrypted to one seat. */

import { Refused, attempt } from "../errors.ts";
import { type Block, blocks, dataOf } from "./armour.ts";
import { joined, numberIn, sha256, toHex } from "./encoding.ts";
import { disclose } from "./envelope.ts";
import type { PrivateKey } from "./keys.ts";
import { unpack } from "./packing.ts";
import { type Signed, fromPlain } from "./signed.ts";

const PIECE_HEADER = 12; // Eight bytes of the whole's hash; the piece's place; how many there are.

/** A block's data, or why it cannot be used. */
export const contentsOf = (block: Block) => attempt(() => dataOf(block));

/** Each dispatch in a mail or a saved thread, or why one cannot be used. */
export function dispatches(text: string): (Uint8Array | Refused)[] {
  const reports = new Map<string, { count: number; pieces: Map<number, Uint8Array> }>();
  for (const data of blocks("PBEM PIECE", text).map(contentsOf)) {
    if (data instanceof Refused) continue; // It is reported below, as missing.
    const [name, place] = [toHex(data.subarray(0, 8)), numberIn(data.subarray(8, 10))];
    const count = numberIn(data.subarray(10, PIECE_HEADER));
    const report = reports.get(name) ?? { count, pieces: new Map() };
    if (!report.pieces.has(place)) report.pieces.set(place, data.subarray(PIECE_HEADER));
    reports.set(name, report);
  }
  const pieced = [...reports].map(([name, { count, pieces }]) => {
    const whole = joined(...[...pieces].sort(([a], [b]) => a - b).map(([, piece]) => piece));
    if (toHex(sha256(whole)).startsWith(name)) return whole;
    return new Refused(`a report is in ${count} pieces, and not all are here. Copy every post.`);
  });
  return [...blocks("PBEM REPORT", text).map(contentsOf), ...pieced];
}

/** Whose signature it bears, the caller must check. */
export async function unseal(sealed: Uint8Array, key: PrivateKey): Promise<Signed> {
  const packed = await disclose(sealed.subarray(4, 4 + numberIn(sealed.subarray(0, 4))), key);
  return fromPlain(unpack(packed, "the report inside is damaged. Ask for it again."));
}
