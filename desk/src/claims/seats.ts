/** What a document proves of its seat: whose key holds it, and what that key signed. */

import * as v from "valibot";

import { Refused, attempt } from "../errors.ts";
import { type Checkpoint, InclusionProof } from "../proof/checkpoint.ts";
import { canonical, utf8 } from "../proof/encoding.ts";
import { type Entry, parseEntry } from "../proof/entries.ts";
import { checkFiling, checkJoin } from "../proof/filings.ts";
import type { PublicKey } from "../proof/keys.ts";
import { Opening, isTrue } from "../proof/seals.ts";
import { Json, Text, shaped } from "../proof/shapes.ts";
import { fromRecord } from "../proof/signed.ts";
import { contradict, vouching } from "./claim.ts";

const Proven = v.object({ entry: Json, proof: Text });

/** The `entry` of an object whose `proof` puts it under this checkpoint. */
export function proven(fields: unknown, head: Checkpoint): Entry {
  const { entry, proof } = shaped(fields, Proven);
  const [parsed, inclusion] = [parseEntry(canonical(entry)), new InclusionProof(proof)];
  const inPlace = inclusion.checkpoint.note === head.note && inclusion.index === parsed.n;
  if (inPlace && inclusion.proves(utf8(parsed.line))) return parsed;
  return contradict("its proof does not lead from its entry to its checkpoint.");
}

export function holderIn({ seat, holder }: Json, head: Checkpoint, referee: PublicKey) {
  if (!holder) contradict(`it does not show whose key holds the seat ${seat}.`);
  const own = new InclusionProof(shaped(holder, Proven).proof).checkpoint;
  const later = own.size > head.size && own.origin === head.origin && own.signedBy(referee);
  const entry = proven(holder, later ? own : head);
  if (entry.type !== "seat" || entry.data.seat !== seat) {
    contradict(`the entry that it gives for the holder of ${seat} is not that seat's.`);
  }
  if (later && own.size !== entry.n + 1) {
    contradict(`its proof of the holder of ${seat} is under another checkpoint.`);
  }
  vouching(() => checkJoin(head.game ?? "", entry.data));
  return entry;
}

/** The orders that an entry seals. They must be the holder's own, for that turn and revision. */
export function signedOrders(
  game: string,
  entry: Entry<"orders">,
  filed: unknown,
  holder: Entry<"seat">,
) {
  const { n, data } = entry;
  if (!v.is(Opening, filed) || filed.seal !== data.seal || !isTrue(filed)) {
    contradict(`it does not show the orders that entry ${n} seals.`);
  }
  const signed = attempt(() => fromRecord(filed.value));
  if (signed instanceof Refused)
    contradict(`entry ${n} seals something that is not signed orders.`);
  if (signed.key.line !== holder.data.key) {
    contradict(`the orders in entry ${n} are not signed by the key that holds ${data.seat}.`);
  }
  const { share, anchor } = vouching(() => checkFiling(game, entry, signed.text));
  if (anchor && holder.n < n && !holder.data.anchor) {
    contradict(`the log leaves out the secret that ${data.seat} sent for the dice.`);
  }
  return { revision: data.revision, text: signed.text, share };
}
