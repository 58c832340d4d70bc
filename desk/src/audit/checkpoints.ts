/** Holding a log to its own checkpoint, and to those that players were given. */

import { refuse } from "../errors.ts";
import type { Checkpoint } from "../proof/checkpoint.ts";
import { equal, toHex, utf8 } from "../proof/encoding.ts";
import { proofBlock } from "../proof/excerpts.ts";
import type { Game } from "../proof/game.ts";
import type { Ledger } from "../proof/ledger.ts";
import { Tree, extendsTree } from "../proof/tree.ts";
import type { Export } from "./export.ts";
import { Discrepancy, TwoHistories } from "./verdict.ts";

function checkSignature(game: Game, name: string, checkpoint: Checkpoint): void {
  if (checkpoint.game !== game.id) {
    refuse(`${name} is of another game, or entry 0 of this log was changed.`);
  }
  if (!checkpoint.signedBy(game.referee)) {
    refuse(`${name} is not signed by the referee whom entry 0 names.`);
  }
}

/** Whether the log is the one that the checkpoint signs, whatever its entries say. */
export function isAsSigned({ log, checkpoint }: Export): boolean {
  const tree = new Tree();
  for (const line of log.slice(0, checkpoint.size)) tree.append(utf8(line));
  return tree.size > 0 && extendsTree({ size: tree.size, root: tree.root() }, checkpoint, []);
}

/** The first `vouched` entries are known to be as they were written. */
export function checkHead(
  ledger: Ledger,
  tree: Tree,
  checkpoint: Checkpoint,
  vouched: number,
): void {
  checkSignature(ledger.game, "the checkpoint", checkpoint);
  if (checkpoint.size !== tree.size) {
    const problem = checkpoint.size > tree.size ? "is missing" : "is not signed";
    throw new Discrepancy(
      Math.min(tree.size, checkpoint.size),
      `it ${problem}: the checkpoint covers ${checkpoint.size} entries, and the log has ${tree.size}.`,
    );
  }
  if (!equal(checkpoint.root, tree.root())) {
    const words = "the log is not the one that the checkpoint signs: an entry was changed.";
    throw new Discrepancy(tree.size - 1, words, vouched);
  }
  if (["resolving", "rolled back", "ruled over"].includes(ledger.phase)) {
    throw new Discrepancy(tree.size - 1, `the log stops inside turn ${ledger.turn}'s results.`);
  }
}

/** `tree` is that of the export, which has passed `checkHead`. */
export function checkAgainst(
  game: Game,
  tree: Tree,
  { log: [first = ""], checkpoint }: Export,
  name: string,
  other: Checkpoint,
): void {
  checkSignature(game, name, other);
  if (other.size > tree.size) {
    refuse(
      `${name} covers ${other.size} entries and this log has ${tree.size}. ` +
        "The export is older, or the log was cut short. Ask for a fresh one.",
    );
  }
  const root = tree.root(other.size);
  if (equal(root, other.root)) return;
  throw new TwoHistories(
    `the referee signed two histories: the first ${other.size} entries of this log ` +
      `are not those in ${name}.`,
    proofBlock({
      checkpoint: checkpoint.note,
      excerpt: { first, entries: [], hashes: [toHex(checkpoint.root)] },
      fork: {
        other: other.note,
        root: toHex(root),
        path: tree.consistencyPath(other.size).map(toHex),
      },
    }),
  );
}
