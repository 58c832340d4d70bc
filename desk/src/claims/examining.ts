/** Holding any signed document to the proofs that it carries. */

import { refuse } from "../errors.ts";
import { dataOf, lastBlock } from "../proof/armour.ts";
import { due } from "../proof/beacon.ts";
import { Checkpoint } from "../proof/checkpoint.ts";
import type { SignedDocument } from "../proof/documents.ts";
import { fromUtf8, toTimestamp } from "../proof/encoding.ts";
import { INVITATION, readGame } from "../proof/game.ts";
import { PublicKey } from "../proof/keys.ts";
import { type Json, Text, isHash, isJson, shaped } from "../proof/shapes.ts";
import { type Claim, contradict, mustAgree } from "./claim.ts";
import { examineReport } from "./reports.ts";
import { holderIn, proven, signedOrders } from "./seats.ts";

const WITH_CHECKPOINTS = new Map([
  ["report", examineReport],
  ["receipt", receipt],
  ["welcome", welcome],
  ["lock", lockNotice],
]);

export function checkpointIn({ checkpoint }: Json): Checkpoint | undefined {
  const head = checkpoint ? new Checkpoint(shaped(checkpoint, Text)) : undefined;
  return head && !head.game ? refuse("its checkpoint is not of a pbem game.") : head;
}

/** The id of the game or the tournament that a document is about, if it is about one. */
export function gameOf(fields: Json): string | undefined {
  return checkpointIn(fields)?.game ?? (isHash(fields.game) ? fields.game : undefined);
}

/** Refuses a document that is not true to itself. Whose signature it bears is not asked. */
export function examine(source: SignedDocument): Claim {
  const { kind, fields, key } = source;
  const [head, byKind] = [checkpointIn(fields), WITH_CHECKPOINTS.get(kind)];
  if (head && !head.signedBy(key)) {
    refuse("it and its checkpoint are signed by different keys. Do not act on it.");
  }
  const claim = byKind
    ? byKind(source, head ?? refuse("it has no checkpoint. Ask for it again."))
    : kind === "invitation"
      ? invitation(source)
      : nothingProved(source, head);
  if (claim.game && claim.game.referee.line !== key.line) {
    refuse("it is not signed by this game's referee. Do not act on it.");
  }
  if (byKind && (fields.game ?? head?.game) !== head?.game) {
    contradict("it names another game than its checkpoint does.");
  }
  return claim;
}

function nothingProved(source: SignedDocument, checkpoint?: Checkpoint): Claim {
  return { source, checkpoint, entries: [], checked: [], unchecked: [] };
}

function receipt(source: SignedDocument, head: Checkpoint): Claim {
  const { fields } = source;
  const [game, entry] = [readGame(shaped(fields.first, Text)), proven(fields, head)];
  if (entry.type !== "orders" || game.id !== head.game) {
    contradict("its entry files no orders in this game.");
  }
  const { seat, revision } = entry.data;
  if (fields.revision !== revision) {
    contradict(
      `it is for revision ${fields.revision}, and its entry is of revision ${revision}. ` +
        "The log does not hold those orders.",
    );
  }
  mustAgree(fields, { turn: entry.turn, seat });
  const holder = holderIn(fields, head, game.referee);
  const filed = signedOrders(game.id, entry, fields.filed, holder);
  mustAgree(fields, { salt: isJson(fields.filed) && fields.filed.salt });
  if (fields.stands) mustAgree(fields, { standing_revision: revision, superseded: false });
  const checked = [
    `It proves that revision ${revision} for turn ${entry.turn} is in that log, as entry ` +
      `${entry.n}, just as it was signed.`,
  ];
  const unchecked = ["how the orders were read"];
  return { source, checkpoint: head, game, entries: [entry], holder, filed, checked, unchecked };
}

function welcome(source: SignedDocument, head: Checkpoint): Claim {
  const [{ fields, key }, claim] = [source, nothingProved(source, head)];
  if (fields.status !== "seated") {
    mustAgree(fields, { holder: null });
    return { ...claim, checked: ["It gives you no seat."] };
  }
  const holder = holderIn(fields, head, key);
  mustAgree(fields, { key: PublicKey.parse(holder.data.key).fingerprint });
  return { ...claim, holder };
}

function lockNotice(source: SignedDocument, head: Checkpoint): Claim {
  const [{ fields }, entry] = [source, proven(source.fields, head)];
  if (entry.type !== "lock" || !entry.data.beacon_round) {
    contradict("its entry is no lock that waits for the beacon.");
  }
  if (fields.turn !== entry.turn) {
    contradict(`it tells of turn ${fields.turn}, and proves the lock of ${entry.turn}.`);
  }
  mustAgree(fields, { due: toTimestamp(due(entry.data.beacon_round)) });
  const checked = [`It proves that entry ${entry.n} of the log locks turn ${entry.turn}.`];
  return { ...nothingProved(source, head), entries: [entry], checked };
}

function invitation(source: SignedDocument): Claim {
  const block = lastBlock(INVITATION, shaped(source.fields.block, Text));
  const game = readGame(fromUtf8(dataOf(block ?? refuse("it lacks its block. Ask for it again."))));
  const { id, rules, referee, seats, options, policies, beacon, position } = game;
  mustAgree(source.fields, {
    ...{ game: id, rules, referee: referee.fingerprint, seats, options, policies },
    beacon_margin: beacon?.margin,
    given_position: position !== null,
  });
  return { ...nothingProved(source), game };
}
