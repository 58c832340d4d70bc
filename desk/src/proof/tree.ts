/** The log's Merkle tree (RFC 6962). */

import { equal, joined, sha256 } from "./encoding.ts";

export type Range = readonly [start: number, end: number];

export const leafHash = (line: Uint8Array) => sha256(joined(Uint8Array.of(0), line));

export function nodeHash(left: Uint8Array, right: Uint8Array): Uint8Array {
  return sha256(joined(Uint8Array.of(1), left, right));
}

/** Where a range of leaves divides into its two subtrees. */
export function middle(start: number, end: number): number {
  let width = 1;
  while (2 * width < end - start) width *= 2;
  return start + width;
}

/** A whole log's tree. It keeps each complete subtree's hash, so any earlier root comes quickly. */
export class Tree {
  private readonly leaves: Uint8Array[] = [];
  private readonly complete = new Map<string, Uint8Array>();

  get size(): number {
    return this.leaves.length;
  }

  append(line: Uint8Array): void {
    this.leaves.push(leafHash(line));
  }

  root(size = this.size): Uint8Array {
    return size ? this.hash(0, size) : sha256(new Uint8Array());
  }

  hash(start: number, end: number): Uint8Array {
    const known = end - start === 1 ? this.leaves[start] : this.complete.get(`${start}-${end}`);
    if (known) return known;
    const half = middle(start, end);
    const hash = nodeHash(this.hash(start, half), this.hash(half, end));
    if (half - start === end - half) this.complete.set(`${start}-${end}`, hash);
    return hash;
  }

  /** What shows that this tree begins with its first `old` leaves. */
  consistencyPath(old: number): Uint8Array[] {
    if (old === 0 || old === this.size) return [];
    const { shared, beside } = sharedSubtree(old, this.size);
    return (shared[0] ? [shared, ...beside] : beside).map((range) => this.hash(...range));
  }
}

/** Goes down towards leaf `index` until `arrived`. `beside` lists the ranges passed, lowest first. */
function descend(index: number, size: number, arrived: (range: Range) => boolean) {
  let range: Range = [0, size];
  const beside: Range[] = [];
  while (!arrived(range)) {
    const [start, end]: Range = range;
    const half = middle(start, end);
    beside.unshift(index < half ? [half, end] : [start, half]);
    range = index < half ? [start, half] : [half, end];
  }
  return { shared: range, beside };
}

/** The largest subtree of the new tree that ends where the old one does, and its siblings. */
const sharedSubtree = (old: number, size: number) =>
  descend(old - 1, size, ([, end]) => end === old);

export interface Head {
  size: number;
  root: Uint8Array;
}

export function includes(head: Head, index: number, leaf: Uint8Array, path: Uint8Array[]): boolean {
  if (index >= head.size) return false;
  const { beside } = descend(index, head.size, ([start, end]) => end - start === 1);
  const root = path.reduce((node, sibling, level) => {
    const onTheRight = (beside[level]?.[0] ?? 0) > index;
    return onTheRight ? nodeHash(node, sibling) : nodeHash(sibling, node);
  }, leaf);
  return path.length === beside.length && equal(root, head.root);
}

/** An inclusion path's hashes, in the order in which their subtrees stand. */
export function leftToRight(index: number, size: number, path: Uint8Array[]): Uint8Array[] {
  const { beside } = descend(index, size, ([start, end]) => end - start === 1);
  const start = (hash: Uint8Array) => beside[path.indexOf(hash)]?.[0] ?? 0;
  return path.toSorted((a, b) => start(a) - start(b));
}

/** Whether the later tree begins with the earlier one. */
export function extendsTree(later: Head, earlier: Head, path: Uint8Array[]): boolean {
  if (!(0 < earlier.size && earlier.size < later.size)) {
    return earlier.size === later.size && equal(earlier.root, later.root) && !path.length;
  }
  const { shared, beside } = sharedSubtree(earlier.size, later.size);
  const [first, ...siblings] = shared[0] ? path : [earlier.root, ...path];
  if (!first || siblings.length !== beside.length) return false;
  let [then, now] = [first, first];
  siblings.forEach((sibling, level) => {
    if ((beside[level]?.[0] ?? 0) >= earlier.size) now = nodeHash(now, sibling);
    else [then, now] = [nodeHash(sibling, then), nodeHash(sibling, now)];
  });
  return equal(then, earlier.root) && equal(now, later.root);
}
