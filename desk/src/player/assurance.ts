/** What vouches for a mail, as it is told to the player. */

import type { Portable } from "../claims/disputes.ts";
import { Refused } from "../errors.ts";
import type { PublicKey } from "../proof/keys.ts";

export interface Assurance {
  /** Whether the one who should have signed its words has. */
  verified: boolean;
  headline: string;
  notes: string[];
  /** In words that follow "Not checked:". */
  unchecked: string[];
  warnings: string[];
}

/** One sitting, in which several documents may be read. */
export interface Reader {
  key?: PublicKey;
  now: number;
  /** When a saved mail says that it came. */
  received?: number;
}

/** The referee has been caught out. With `proof`, anyone can be shown so. */
export class Caught extends Refused {
  constructor(
    message: string,
    readonly proof?: Portable,
  ) {
    super(message);
  }
}

export function assured(verified: boolean, headline: string, ...notes: string[]): Assurance {
  return { verified, headline, notes, unchecked: [], warnings: [] };
}

export const unverified = (why: string) => assured(false, "Not verified", why);
export const byStranger = (key: PublicKey) =>
  unverified(`It is signed by a STRANGER, ${key.fingerprint}.`);
export const byUnknownReferee = () =>
  unverified("This game's referee is unknown here until you join, load your key or send orders.");
