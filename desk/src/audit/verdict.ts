/** What an audit found. */

import { Refused } from "../errors.ts";

/** A fault that belongs to one entry, perhaps an earlier one than brought it to light. */
export class Discrepancy extends Refused {
  constructor(
    readonly n: number,
    message: string,
  ) {
    super(message);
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
  proof?: string;
}
