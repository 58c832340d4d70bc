/** Lines that the judge is likely to drop, and why. Only the judge decides. */

import { commentAt, withoutComment } from "../proof/headers.ts";
import { listed, quoted, withoutTrailing } from "../text.ts";
import { type Expected, Fitting, type Grammar } from "./matching.ts";
import { closest } from "./names.ts";
import { usage } from "./patterns.ts";
import { firstAndRest, hasDoubtfulHash, readingsOf, withoutPreamble } from "./punctuation.ts";
import type { Vocabulary } from "./vocabulary.ts";

export const LONGEST_LINE = 500;
const MOST_LISTED = 6;
const CUT_BY_A_HASH = 'It ends at its #, which begins a comment. To keep the rest, use "quotes".';
const DOUBTFUL_HASH = 'If its # is one of your words, put them in "quotes" to be sure of it.';
const UNUSUAL = "This is not in the usual words, so the desk cannot check it. Your receipt will.";

export interface Mistake {
  words: string;
  /** The whole line with the likeliest slip put right. */
  mended?: { line: string; choice: string };
  /** The forms that it comes nearest to. */
  usages?: string[];
  /** The judge may well take the line. */
  unsure?: boolean;
}

/** At a table a file is played before its echo can be read, so a doubtful comment counts too. */
export function mistakeIn(
  line: string,
  grammar: Grammar | undefined,
  atOnce: boolean,
): Mistake | undefined {
  const bare = grammar?.vocabulary ? withoutPreamble(line) : line;
  const order = withoutComment(bare);
  const hash = hasDoubtfulHash(bare) ? { words: DOUBTFUL_HASH, unsure: true } : undefined;
  if (!order) return undefined;
  if (/^press\b/i.test(order)) return hash;
  if (order.length > LONGEST_LINE) {
    return { words: `It is over ${LONGEST_LINE} characters long. Put one order on each line.` };
  }
  if (atOnce && /^note file /i.test(order)) {
    return { words: 'The desk cannot open a file by its name. Use "Note a file".' };
  }
  if (grammar?.vocabulary) {
    const { vocabulary } = grammar;
    const found = readingsOf(bare.slice(0, 2 * LONGEST_LINE)).map((orders) =>
      inFreeWording(line, orders, grammar, vocabulary),
    );
    if (found.includes(undefined)) return atOnce ? hash : undefined;
    return found.find((mistake) => mistake?.unsure) ?? found[0];
  }
  if (atOnce && /^#\S/.test(line.slice(commentAt(line)))) return { words: CUT_BY_A_HASH };
  const fitting =
    grammar && new Fitting(grammar, withoutTrailing(line.slice(0, commentAt(line)), " .;,"));
  return !fitting || fitting.fits ? undefined : explain(line, fitting, grammar);
}

/** The desk knows the forms, but not the judge's other wordings, so it blames only what it must. */
function inFreeWording(
  line: string,
  orders: string,
  grammar: Grammar,
  vocabulary: Vocabulary,
): Mistake | undefined {
  if (!orders.trim() || new Fitting(grammar, orders).fits) return undefined;
  const [first, rest] = firstAndRest(orders);
  const fitting = new Fitting(grammar, first);
  if (fitting.fits || !first.trim()) return inFreeWording(line, rest, grammar, vocabulary);
  const mistake = explain(line, fitting, grammar);
  if (isSurelyWrong(fitting, grammar, vocabulary)) return mistake;
  return { words: UNUSUAL, usages: mistake.usages ?? [], unsure: true };
}

/** Where it leaves the forms, it stops short, or has an unknown word or a name of several things. */
function isSurelyWrong(fitting: Fitting, grammar: Grammar, vocabulary: Vocabulary): boolean {
  const { at, words, slots } = furthest(fitting);
  const rest = fitting.words.slice(at).map(({ typed }) => typed);
  const [next] = rest;
  if (next === undefined)
    return !slots.has("text") && !fitting.words.some(({ folded }) => words.has(folded));
  if (vocabulary.has(next)) return false;
  if (!at) return ![...grammar.names.values()].some((kind) => kind.meant(next).length);
  const end = rest.findIndex((word) => vocabulary.has(word));
  const name = rest.slice(0, end < 0 ? undefined : end);
  const meant = [...slots].flatMap((slot) => grammar.names.get(slot)?.meant(name.join(" ")) ?? []);
  return new Set(meant).size > 1 || !name.every((word) => vocabulary.knows(word));
}

/** How many words fit some form, and what could come next. */
function furthest(fitting: Fitting): Expected & { at: number } {
  const at = Math.max(...fitting.expected.keys(), ...fitting.ends);
  const none: Expected = { words: new Set(), slots: new Set(), patterns: new Set() };
  return { at, ...(fitting.expected.get(at) ?? none) };
}

function withArticle(slot: string): string {
  if (slot === "text") return "some words";
  return slot.endsWith("s") ? slot : `${/^(?!uni)[aeiou]/.test(slot) ? "an" : "a"} ${slot}`;
}

function explain(line: string, fitting: Fitting, grammar: Grammar): Mistake {
  const { at, words, slots, patterns } = furthest(fitting);
  const wanted = [...[...slots].map(withArticle), ...[...words].map((word) => `"${word}"`)];
  if (fitting.ends.has(at)) wanted.push("the end of the line");
  const expected = wanted.length > MOST_LISTED ? "something else" : listed(wanted, "or");
  const usages = at
    ? [...patterns]
        .filter((form) => !form.startsWith("<"))
        .slice(0, 3)
        .map(usage)
    : [];
  const rest = fitting.words.slice(at);
  const [next] = rest;
  if (!next && wanted.length > MOST_LISTED) return { words: "It is not finished.", usages };
  if (!next) return { words: `It ends where ${expected} belongs.`, usages };
  const names = [...slots].flatMap((slot) => grammar.names.get(slot) ?? []);
  const near = closest(
    rest.map(({ typed }) => typed),
    [...words, ...names.flatMap((kind) => kind.names)],
  );
  const stretch = rest.slice(0, near?.count ?? 1);
  const typed = stretch.map((word) => word.typed).join(" ");
  const could = [...new Set(names.flatMap((kind) => kind.meant(typed)))];
  if (could.length > 1) {
    const some = could.length > MOST_LISTED ? [...could.slice(0, MOST_LISTED), "others"] : could;
    return { words: `${quoted(typed)} could be ${listed(some, "or")}. Type more of it.` };
  }
  const problem = at
    ? `Expected ${expected}, not ${quoted(typed)}.`
    : `No order begins with ${quoted(typed)}.`;
  if (!near) return { words: problem, usages };
  const last = stretch.at(-1) ?? next;
  const mended =
    line.slice(0, next.start) + near.choice + line.slice(last.start + last.typed.length);
  return { words: problem, mended: { line: mended, choice: near.choice } };
}
