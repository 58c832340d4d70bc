/** A dispatch: a document that the referee has signed and encrypted to one seat. */

import { Refused, attempt, refuse } from "../errors.ts";
import { type Block, blocks, dataOf } from "./armour.ts";
import { equal, joined, numberIn, sha256, toHex, utf8 } from "./encoding.ts";
import { disclose } from "./envelope.ts";
import type { PrivateKey } from "./keys.ts";
import { unpack } from "./packing.ts";
import { patched } from "./patches.ts";
import { type Signed, fromPlain } from "./signed.ts";

const PIECE_HEADER = 12; // Eight bytes of the whole's hash; the piece's place; how many there are.
const PATCH = utf8("pbem-patch-v1\n");
const DAMAGED = "the report inside is damaged. Ask for it again.";

/** `commons` are the common texts that came with it. Only its reader can tell which it needs. */
export type Dispatch = { sealed: Uint8Array; commons: Uint8Array[] };

/** A common text has zeros in place of an age file's length. */
const isCommon = (item: Uint8Array | Refused): boolean =>
  !(item instanceof Refused) && numberIn(item.subarray(0, 4)) === 0;

/** A block's data, or why it cannot be used. */
export const contentsOf = (block: Block) => attempt(() => dataOf(block));

/** Each dispatch in a mail or a saved thread, or why one cannot be used. */
export function dispatches(text: string): (Dispatch | Refused)[] {
  const found = wholes(text);
  const commons = found.filter((item): item is Uint8Array => isCommon(item));
  return found
    .filter((item) => !isCommon(item))
    .map((item) => (item instanceof Refused ? item : { sealed: item, commons }));
}

function wholes(text: string): (Uint8Array | Refused)[] {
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
export async function unseal({ sealed, commons }: Dispatch, key: PrivateKey): Promise<Signed> {
  const packed = await disclose(sealed.subarray(4, 4 + numberIn(sealed.subarray(0, 4))), key);
  const plain = unpack(packed, DAMAGED);
  if (!equal(plain.subarray(0, PATCH.length), PATCH)) return fromPlain(plain);
  const [name, patch] = [
    plain.subarray(PATCH.length).subarray(0, 32),
    plain.subarray(PATCH.length + 32),
  ];
  const common =
    commons.find((data) => equal(sha256(data), name)) ??
    refuse("a report is in several posts, and not all are here. Copy every post.");
  return fromPlain(patched(patch, unpack(common.subarray(4), DAMAGED), DAMAGED));
}
