/** Opened orders: did the seat's holder sign them, for this game, this turn and this history? */

import { refuse } from "../errors.ts";
import { seen } from "../proof/checkpoint.ts";
import type { Data, Entry } from "../proof/entries.ts";
import { checkFiling } from "../proof/filings.ts";
import type { Ledger } from "../proof/ledger.ts";
import { fromRecord } from "../proof/signed.ts";
import type { Head } from "../proof/tree.ts";
import { listed, plural } from "../text.ts";
import type { SealBook } from "./seals.ts";
import { type Check, Discrepancy } from "./verdict.ts";

export class Signatures {
  /** How many entries, from the first, the opened orders have signed back. */
  vouched = 0;
  private seen: Head = { size: 0, root: new Uint8Array() };
  private texts = new Set<string>();
  private shares = new Map<number, string | null>(); // Of this turn's opened orders, by entry.
  private readonly unsignedAnchors = new Map<string, Entry<"seat">>();
  private readonly unprovedAnchors = new Set<string>(); // The orders behind them are sealed.
  private verified = 0;
  private total = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly book: SealBook,
    /** How many entries are known to be as written before any orders are opened. */
    private readonly intact: number,
  ) {}

  turnOpened(head: Head): void {
    [this.seen, this.texts, this.shares] = [head, new Set(), new Map()];
  }

  /** An anchor with no join behind it must come from the orders that follow. */
  seat(entry: Entry<"seat">): void {
    if (entry.data.anchor && !entry.data.join) this.unsignedAnchors.set(entry.data.seat, entry);
  }

  orders(entry: Entry<"orders">): void {
    const {
      n,
      data: { seat, seal },
    } = entry;
    this.total++;
    const anchored = this.unsignedAnchors.get(seat);
    this.unsignedAnchors.delete(seat);
    const opening = this.book.given.get(seal);
    if (!opening && anchored) this.unprovedAnchors.add(seat);
    if (!opening) return;
    const { key, text } = fromRecord(opening.value);
    const holder = this.ledger.holders.get(seat);
    if (key.line !== holder?.key) {
      refuse(`these orders are forged: the key of ${seat} did not sign them.`);
    }
    const header = checkFiling(this.ledger.id, entry, text);
    if (header.seen !== seen(this.seen)) {
      const words =
        `${seat} signed a checkpoint that this log does not have: the log was rewritten before ` +
        "this turn, or the player was shown another.";
      throw new Discrepancy(n, words, Math.max(this.vouched, this.intact));
    }
    this.vouched = this.seen.size;
    if (this.texts.has(text)) refuse("it logs a second time orders that were already in the log.");
    if (anchored && anchored.data.anchor !== header.anchor) {
      throw new Discrepancy(anchored.n, `${seat} never signed this anchor.`);
    }
    if (header.anchor && !holder.chain) {
      refuse(`${seat} signed an anchor that was never logged, so its share is lost.`);
    }
    this.texts.add(text);
    this.shares.set(n, header.share);
    this.verified++;
  }

  /** The judge logs an anchor that has no join together with the orders that sign it. */
  checkAnchors(): void {
    for (const [seat, { n }] of this.unsignedAnchors) {
      throw new Discrepancy(n, `no join or orders of ${seat} stand behind this anchor.`);
    }
  }

  seed({ shares }: Data<"seed">): void {
    this.checkAnchors();
    for (const [seat, { n }] of this.ledger.current.filed) {
      if (shares.has(seat) && this.shares.has(n) && this.shares.get(n) !== shares.get(seat)) {
        refuse(`the share of ${seat} is not the one in its signed orders.`);
      }
    }
  }

  check(): Check {
    const [proved, files] = [this.verified === this.total, plural(this.total, "order file")];
    const unproved = listed([...this.unprovedAnchors].sort());
    const words = proved
      ? `All ${files}: signed by the seat's holder for this game, turn, revision and history.`
      : `${this.verified} of ${files} checked. The rest are sealed until the game ends.` +
        (unproved && ` So nothing yet shows that the anchor of ${unproved} is its player's.`);
    return { name: "Signatures", question: "who signed the sealed orders", proved, words };
  }
}
