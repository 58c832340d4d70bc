/** Bytes as base64 between fences, read back from whatever mail and forums do to them. */

import { refuse } from "../errors.ts";
import { DASHES, INVISIBLE } from "../text.ts";
import { fromBase64, toBase64 } from "./encoding.ts";

const DASH = new RegExp(`[${DASHES}]`);
const NOT_DATA = new RegExp(`[${DASHES}\\s>${INVISIBLE}]+`, "g");
const GAP = `[\\s>${INVISIBLE}]{0,40}`; // Bounded, so that a search stays linear.

export function armour(label: string, data: Uint8Array, width = 64): string {
  const lines = toBase64(data).replace(new RegExp(`.{1,${width}}`, "g"), "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

/** What follows one BEGIN fence. `start` and `end` take in the fences and their dashes. */
export interface Block {
  label: string;
  start: number;
  end: number;
  body: string;
  /** False when the END fence is missing. */
  whole: boolean;
}

export function dataOf({ label, body, whole }: Block): Uint8Array {
  if (!whole) refuse(`the ${label} block is cut off. Copy all of it, down to its END line.`);
  try {
    return fromBase64(body.replace(NOT_DATA, ""));
  } catch {
    return refuse(`the ${label} block is damaged. Copy it again, whole.`);
  }
}

/** Every block with this label, whole or not, in order. */
export function blocks(label: string, text: string): Block[] {
  const spread = (word: string) => [...word.replaceAll(" ", "")].join(GAP);
  const pattern = `(?:(${spread("BEGIN")})|${spread("END")})${GAP}${spread(label)}[${DASHES}]*`;
  const fences = [...text.matchAll(new RegExp(pattern, "g"))];
  return fences.flatMap((opened, place) => {
    if (!opened[1]) return [];
    let start = opened.index;
    while (start && DASH.test(text.charAt(start - 1))) start--;
    const next = fences[place + 1];
    const stop = next?.index ?? text.length;
    const whole = next !== undefined && !next[1];
    const body = text.slice(opened.index + opened[0].length, stop);
    return [{ label, start, end: whole ? stop + next[0].length : stop, body, whole }];
  });
}

/** A player's words may name a fence. With no end and no base64 after it, it begins no block. */
export const isMention = ({ whole, body }: Block) => !whole && !/^[\s>]*[\w+/]{40}/.test(body);

/** Our blocks close a document, so a fence that a player's words imitate comes earlier. */
export const lastBlock = (label: string, text: string) => blocks(label, text).at(-1);
