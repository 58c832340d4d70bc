/** What a signed document asserts, once it has been held to the proofs that it carries. */

import { Refused, attempt } from "../errors.ts";
import type { Checkpoint } from "../proof/checkpoint.ts";
import type { SignedDocument } from "../proof/documents.ts";
import { canonical } from "../proof/encoding.ts";
import type { Entry } from "../proof/entries.ts";
import type { Game } from "../proof/game.ts";
import type { Json } from "../proof/shapes.ts";

/** The referee signed something false. Beside the document, these `entries` of the log show it. */
export class Contradiction extends Refused {
  constructor(
    message: string,
    readonly entries: Entry[] = [],
  ) {
    super(message);
  }
}

export function contradict(message: string, entries?: Entry[]): never {
  throw new Contradiction(message, entries);
}

/** For work on what the referee has put in the log, where any fault is the referee's. */
export function vouching<T>(work: () => T): T {
  const done = attempt(work);
  return done instanceof Refused ? contradict(done.message) : done;
}

/** All that is here has been checked. The rest of `source` is the referee's word. */
export interface Claim {
  source: SignedDocument;
  checkpoint?: Checkpoint;
  /** If the document has entry 0. */
  game?: Game;
  /** Those that it proves to be in the log. */
  entries: Entry[];
  /** The `seat` entry of the one for whom it was written. */
  holder?: Entry<"seat">;
  /** That seat's orders. */
  filed?: { revision: number; text: string };
  /** By label, what the seat's own seals hold. */
  secrets?: [label: string, value: unknown][];
  /** What was found true, in sentences. */
  checked: string[];
  /** What else it tells of, in words that follow "Not checked:". */
  unchecked: string[];
}

export const alike = (one: unknown, other: unknown) =>
  canonical(one ?? null) === canonical(other ?? null);

/** Each of these fields of a document must have the value that the log gives. */
export function mustAgree(said: Json, truth: Json, whose = ""): void {
  for (const [name, value] of Object.entries(truth)) {
    if (!alike(said[name], value)) contradict(`its "${whose}${name}" is not what the log has.`);
  }
}
