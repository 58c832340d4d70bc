/** Excerpts: a few entries of a log, with the hashes that tie them to a checkpoint. */

import * as v from "valibot";

import { refuse } from "../errors.ts";
import { type Block, armour, blocks, dataOf } from "./armour.ts";
import { type Checkpoint, InclusionProof } from "./checkpoint.ts";
import { canonical, equal, fromHex, fromUtf8, parseJson, toHex, utf8 } from "./encoding.ts";
import { type Entry, parseEntry } from "./entries.ts";
import { type Game, readGame } from "./game.ts";
import { pack, unpack } from "./packing.ts";
import { Opening } from "./seals.ts";
import { Hash, type Of, Text, Texts, shaped } from "./shapes.ts";
import { type Tree, leafHash, leftToRight, middle, nodeHash } from "./tree.ts";

const LABEL = "PBEM PROOF";
const NOT_THOSE = "its entries are not those of the log that its checkpoint signs.";

export const Excerpt = v.object({ first: Text, entries: Texts, hashes: v.array(Hash) });
export type Excerpt = Of<typeof Excerpt>;

/** A claim that anyone can check by itself. Its excerpt's last entry is what it is about. */
const Proof = v.object({
  checkpoint: Text,
  excerpt: Excerpt,
  opening: v.nullish(Opening),
  // `other` is signed, and yet the checkpoint's log had `root` at that size.
  fork: v.nullish(v.object({ other: Text, root: Hash, path: v.array(Hash) })),
});
export type Proof = Of<typeof Proof>;

export const proofBlocks = (text: string) => blocks(LABEL, text);
export const proofBlock = (proof: Proof) => armour(LABEL, pack(utf8(canonical(proof))), 72);

export function readProof(block: Block): Proof {
  const plain = unpack(dataOf(block), `the ${LABEL} block is damaged. Copy it again, whole.`);
  return shaped(parseJson(fromUtf8(plain)), Proof);
}

/** `entries` are some of the tree's, in order. */
export function cutExcerpt(first: string, entries: Entry[], tree: Tree): Excerpt {
  const beside = (start: number, end: number): Uint8Array[] => {
    if (!entries.some(({ n }) => start <= n && n < end)) return [tree.hash(start, end)];
    const half = middle(start, end);
    return end - start > 1 ? [...beside(start, half), ...beside(half, end)] : [];
  };
  return {
    first,
    entries: entries.map(({ line }) => line),
    hashes: beside(0, tree.size).map(toHex),
  };
}

/** `proof` is the entry's tlog-proof. */
export function excerptOfOne(first: string, { n, line }: Entry, proof: string): Excerpt {
  const { checkpoint, path } = new InclusionProof(proof);
  return { first, entries: [line], hashes: leftToRight(n, checkpoint.size, path).map(toHex) };
}

export function verifyExcerpt(
  excerpt: Excerpt,
  head: Checkpoint,
): { game: Game; entries: Entry[] } {
  const game = readGame(excerpt.first);
  if (head.game !== game.id || !head.signedBy(game.referee)) {
    refuse("its checkpoint is not signed by the referee of its game.");
  }
  const entries = excerpt.entries.map(parseEntry);
  // Walking the tree from left to right must use up both lists, each in its own order.
  let [shown, hidden] = [0, 0];
  const hash = (start: number, end: number): Uint8Array => {
    const next = entries[shown];
    if (!next || next.n < start || next.n >= end) {
      return fromHex(excerpt.hashes[hidden++] ?? refuse(NOT_THOSE));
    }
    if (end - start > 1) {
      const half = middle(start, end);
      return nodeHash(hash(start, half), hash(half, end));
    }
    shown++;
    return leafHash(utf8(next.line));
  };
  const root = hash(0, head.size);
  const usedUp = shown === entries.length && hidden === excerpt.hashes.length;
  return usedUp && equal(root, head.root) ? { game, entries } : refuse(NOT_THOSE);
}
