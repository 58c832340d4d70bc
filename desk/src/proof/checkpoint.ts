/** C2SP checkpoints and tlog-proofs: the referee's signed word on the size and root of a log. */

import { refuse } from "../errors.ts";
import { wordsOf } from "../text.ts";
import { armour } from "./armour.ts";
import { equal, fromBase64, joined, sha256, toBase64, utf8 } from "./encoding.ts";
import type { PublicKey } from "./keys.ts";
import { type Head, includes, leafHash } from "./tree.ts";

export const LABEL = "PBEM CHECKPOINT";
const NUMBER = "0|[1-9][0-9]{0,14}";
const HASH = "[A-Za-z0-9+/]{43}=";
const NOTE = new RegExp(`^(.+)\n(${NUMBER})\n(${HASH})\n(?:.+\n)*\n(?:\u2014 \\S+ \\S+\n)+$`);
const PROOF = new RegExp(
  `^c2sp\\.org/tlog-proof@v1\n(?:extra \\S*\n)?index (${NUMBER})\n((?:${HASH}\n)*)\n(.*)$`,
  "s",
);

/** A tree as the `seen:` header names it. */
export const seen = ({ size, root }: Head) => `${size} ${toBase64(root)}`;

export class Checkpoint {
  readonly origin: string;
  readonly size: number;
  readonly root: Uint8Array;

  /** Reads a checkpoint without verifying it. */
  constructor(readonly note: string) {
    const [, origin = "", size, root = ""] =
      NOTE.exec(note) ??
      refuse(
        "this is not a checkpoint: expected an origin, a size, a root, a blank line and a signature.",
      );
    [this.origin, this.size, this.root] = [origin, Number(size), fromBase64(root)];
  }

  /** Its game's id, if it is pbem's. */
  get game(): string | undefined {
    return /^pbem\/([0-9a-f]{64})$/.exec(this.origin)?.[1];
  }

  get block(): string {
    return armour(LABEL, utf8(this.note), 72);
  }

  /** Signatures by other keys, such as witnesses', are passed over. */
  signedBy(key: PublicKey, name = this.origin): boolean {
    const [body, lines = ""] = this.note.split("\n\n");
    const id = sha256(joined(utf8(`${name}\n\x01`), key.raw)).subarray(0, 4);
    for (const line of lines.split("\n").slice(0, -1)) {
      const [, signer, encoded = ""] = line.split(" ");
      const signature = fromBase64(encoded);
      if (signer === name && equal(signature.subarray(0, 4), id)) {
        return key.verifies(signature.subarray(4), utf8(`${body}\n`));
      }
    }
    return false;
  }
}

/** Shows that one entry is in the log that a checkpoint signs. */
export class InclusionProof {
  readonly checkpoint: Checkpoint;
  readonly index: number;
  readonly path: Uint8Array[];

  constructor(text: string) {
    const [, index, path = "", note = ""] =
      PROOF.exec(text) ?? refuse("the proof is not in the form of c2sp.org/tlog-proof@v1.");
    this.checkpoint = new Checkpoint(note);
    [this.index, this.path] = [Number(index), wordsOf(path).map(fromBase64)];
  }

  proves(line: Uint8Array): boolean {
    return includes(this.checkpoint, this.index, leafHash(line), this.path);
  }
}
