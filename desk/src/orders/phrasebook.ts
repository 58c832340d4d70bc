/** How a game's orders are written. It comes with each report, so it fits that seat's view. */

import * as v from "valibot";

import { Refused } from "../errors.ts";
import { dataOf, lastBlock } from "../proof/armour.ts";
import { fromUtf8, parseJson } from "../proof/encoding.ts";
import { unpack } from "../proof/packing.ts";
import { type Json, type Of, Text, shaped, table } from "../proof/shapes.ts";

const LABEL = "PBEM PHRASEBOOK";
const Short = v.pipe(Text, v.maxLength(500));
const Phrasebook = v.object({
  forms: v.pipe(v.array(v.object({ pattern: Short })), v.minLength(1), v.maxLength(500)),
  names: table(v.pipe(v.array(Short), v.maxLength(5000))),
  words: v.optional(v.pipe(v.array(Short), v.maxLength(5000))),
});
export type Phrasebook = Of<typeof Phrasebook>;

/** Orders can be sent without one, so a missing or damaged phrasebook is no fault. */
export function phrasebookIn(text: string, fields?: Json): Phrasebook | undefined {
  try {
    if (fields?.phrasebook) return shaped(fields.phrasebook, Phrasebook);
    const block = lastBlock(LABEL, text);
    return block && shaped(parseJson(fromUtf8(unpack(dataOf(block), "damaged"))), Phrasebook);
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}
