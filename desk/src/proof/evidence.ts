/** The proofs that receipts and reports carry. */

import * as v from "valibot";

import { refuse } from "../errors.ts";
import { decode } from "../text.ts";
import { dataOf, lastBlock } from "./armour.ts";
import { Checkpoint, InclusionProof, LABEL } from "./checkpoint.ts";
import { canonical, fromUtf8, parseJson, utf8 } from "./encoding.ts";
import { type Entry, parseEntry } from "./entries.ts";
import { Opening, isTrue } from "./seals.ts";
import { Json, Text, shaped } from "./shapes.ts";

const Stub = v.object({ entry: Json, proof: Text });

/** What a checkpoint, receipt or report offers. Its parts agree; its signature is unchecked. */
export interface Evidence {
  checkpoint: Checkpoint;
  /** What a receipt or a lock notice proves to be in the log. */
  entry?: Entry;
  openings: Opening[];
}

export function holdsEvidence(text: string): boolean {
  return /^\s*(pbem\/|c2sp\.org\/tlog-proof)/.test(text) || lastBlock(LABEL, text) !== undefined;
}

export function evidenceOf(fields: Json): Evidence {
  if (typeof fields.checkpoint !== "string") {
    refuse('it has no "checkpoint". Give a receipt or a report.');
  }
  return agreeing(fields.checkpoint, "proof" in fields ? fields : null, fields.openings);
}

/** Reads a bare checkpoint or tlog-proof, or the blocks of a receipt or a report. */
export function readEvidence(text: string): Evidence {
  const bare = text.trim() + "\n";
  const block = lastBlock(LABEL, text);
  if (block) {
    // Only what follows the checkpoint counts: players' own words come before it.
    const enclosed = (label: string) => {
      const found = lastBlock(label, text.slice(block.end));
      return found && parseJson(fromUtf8(dataOf(found)));
    };
    return agreeing(decode(dataOf(block)), enclosed("PBEM RECEIPT"), enclosed("PBEM OPENINGS"));
  }
  if (bare.startsWith("c2sp.org/")) return agreeing(new InclusionProof(bare).checkpoint.note);
  if (bare.startsWith("pbem/")) return agreeing(bare);
  return refuse("it holds no checkpoint. Give a checkpoint, a receipt or a report, whole.");
}

function agreeing(note: string, stub?: unknown, opened: unknown = []): Evidence {
  const evidence = { checkpoint: new Checkpoint(note), openings: shaped(opened, v.array(Opening)) };
  if (!evidence.openings.every(isTrue)) refuse("an opening in it does not hash to its seal.");
  if (!stub) return evidence;
  const { entry, proof } = shaped(stub, Stub);
  const [line, inclusion] = [canonical(entry), new InclusionProof(proof)];
  if (inclusion.checkpoint.note !== note || !inclusion.proves(utf8(line))) {
    refuse("the receipt's proof does not lead from its entry to its checkpoint.");
  }
  return { ...evidence, entry: parseEntry(line) };
}
