/** What an audit found. */

import type { Portable } from "../claims/disputes.ts";
import { Refused } from "../errors.ts";

/** A fault in entry `n`; or, given `since`, in some entry from that one to `n`. */
export class Discrepancy extends Refused {
  constructor(
    readonly n: number,
    message: string,
    readonly since?: number,
  ) {
    super(message);
  }

  get failure(): Failure {
    const { message: reason, n: entry, since = entry } = this;
    return { reason, entry, since: since < entry ? since : undefined };
  }
}

/** Something more must be given before there can be a verdict. It is nobody's fault. */
export class Wanting extends Refused {}

/** `proof` is a block that shows anyone the two histories. */
export class TwoHistories extends Refused {
  constructor(
    message: string,
    readonly proof: string,
  ) {
    super(message);
  }
}

export interface Check {
  name: string;
  proved: boolean;
  /** What it would show, in a few plain words that follow "Not checked:". */
  question: string;
  words: string;
}

export interface Failure {
  reason: string;
  entry?: number;
  /** The fault shows at `entry`, and may lie in any entry from this one on. */
  since?: number;
  /** Whether a rules version that this desk lacks might allow it. */
  undecided?: boolean;
  proof?: Portable;
}
