/** Proofs, which anyone can check, that a referee signed a false document. */

import * as v from "valibot";

import { Refused, attempt, refuse } from "../errors.ts";
import { type Block, blocks } from "../proof/armour.ts";
import { Checkpoint } from "../proof/checkpoint.ts";
import { packed, unpacked, verifyDocument } from "../proof/documents.ts";
import { Excerpt, verifyExcerpt } from "../proof/excerpts.ts";
import { readGame } from "../proof/game.ts";
import { Json, type Of, Text, isJson, shaped } from "../proof/shapes.ts";
import { listed } from "../text.ts";
import { Contradiction } from "./claim.ts";
import { examine, gameOf } from "./examining.ts";
import { hold, provedBy } from "./log.ts";

const LABEL = "PBEM DISPUTE";

const Dispute = v.object({
  /** The first is the one in dispute. */
  documents: v.pipe(v.array(Json), v.minLength(1), v.maxLength(4)),
  checkpoint: v.nullish(Text, null),
  excerpt: v.nullish(Excerpt, null),
});
export type Dispute = v.InferInput<typeof Dispute>;

export const disputeBlocks = (text: string) => blocks(LABEL, text);
export const readDispute = (block: Block) => shaped(unpacked(block), Dispute);

/** What is false in it, if the desk can see that. Refuses one that is not the referee's own work. */
export function weighDispute(dispute: Of<typeof Dispute>) {
  const { game, entries } = logOf(dispute);
  const signed = dispute.documents.map(verifyDocument);
  if (
    signed.some(({ key, fields }) => key.line !== game.referee.line || gameOf(fields) !== game.id)
  ) {
    refuse("a document in it is not signed by the referee of its game.");
  }
  const found = attempt(() => {
    const claims = signed.map(examine);
    for (const claim of claims) {
      for (const other of claims) if (other !== claim) hold(claim, provedBy(other));
      hold(claim, entries);
    }
  });
  if (found instanceof Refused && !(found instanceof Contradiction)) throw found;
  return { game, kind: signed[0]?.kind, falsehood: found?.message };
}

function logOf({ documents, checkpoint, excerpt }: Of<typeof Dispute>) {
  if (checkpoint && excerpt) return verifyExcerpt(excerpt, new Checkpoint(checkpoint));
  const firsts = documents.map((each) => (isJson(each.excerpt) ? each.excerpt : each).first);
  const first =
    firsts.find(Boolean) ?? refuse("it lacks entry 0, which says who the game's referee is.");
  return { game: readGame(shaped(first, Text)), entries: [] };
}

/** A block to show to others, with what posting it gives away. */
export interface Portable {
  block: string;
  caution?: string;
}

/** Nothing, if it would not convince a stranger. */
export function portable(dispute: Dispute): Portable | undefined {
  const whole = shaped(dispute, Dispute);
  const upheld = attempt(() => weighDispute(whole));
  if (upheld instanceof Refused || !upheld.falsehood) return undefined;
  const own = whole.documents.filter(
    ({ kind, seat }) => seat && (kind === "report" || kind === "receipt"),
  );
  const seats = listed(new Set(own.map(({ seat }) => String(seat))));
  const caution = seats && `Posting it shows the orders and secrets of ${seats}.`;
  return { block: packed(LABEL, whole), caution };
}
