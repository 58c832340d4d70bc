/** Comparing the words of a mail with those that its block signs, however they were wrapped. */

import { quoted } from "../text.ts";

const LONGEST_WORD = 30; // A mail program may break a longer one.
const LONGEST_CHANGE = 8;
const CONTEXT = 3;

const wordsIn = (text: string) =>
  (text.match(/[A-Za-z0-9]+/g) ?? []).filter((word) => word.length <= LONGEST_WORD);

export const squeezed = (text: string) => text.replace(/[^A-Za-z0-9]/g, "");
export const standsIn = (signed: string, shown: string) =>
  squeezed(shown).includes(squeezed(signed));

/**
 * The last few words that stand in the place of others, in a sentence. Words that are only added or
 * left out are no change, since a quotation does that; nor is text from HTML, which has no banner.
 */
export function changeIn(signed: string, shown: string): string | undefined {
  const rule = /^={20,}\n/.exec(signed)?.[0].slice(0, 20);
  if (!rule || !shown.includes(rule)) return undefined;
  const old = wordsIn(signed);
  // What stands before it in a thread is not its own, so the comparison runs from the end.
  const now = wordsIn(shown).slice(-old.length);
  if (now.length < old.length) return undefined;
  const end = old.findLastIndex((word, at) => word !== now[at]) + 1;
  const same = (to: number) =>
    old.slice(Math.max(to - CONTEXT, 0), to).join() ===
    now.slice(Math.max(to - CONTEXT, 0), to).join();
  for (
    let start = end - 1;
    start > 0 && start >= end - LONGEST_CHANGE && end < old.length;
    start--
  ) {
    if (!same(start)) continue;
    const [was, is] = [old, now].map((words) => quoted(words.slice(start, end).join(" ")));
    return `its words have been changed since they were signed: it has ${is} where the signed text has ${was}.`;
  }
  return undefined;
}
