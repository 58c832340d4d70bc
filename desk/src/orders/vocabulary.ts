/** Every word that a game's orders may hold, whether or not a form shows it. */

import { fold } from "../text.ts";
import type { Phrasebook } from "./phrasebook.ts";

export const singular = (word: string) =>
  word.replace(/-/g, "").replace(/ies$/, "y").replace(/s$/, "");

/** Its runs of letters. Single letters, and runs that touch a digit, are signs such as 3x and w/. */
const wordsIn = (text: string) =>
  (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).filter((run) => /^\p{L}{2,}$/u.test(run));

export class Vocabulary {
  private readonly own: Set<string>;
  private readonly all: string[];

  constructor({ forms, names, words = [] }: Phrasebook) {
    const patterns = forms.map(({ pattern }) => pattern.replace(/<[^<>]+>/g, " "));
    const spelt = [...names.values()].flat().map(wordsIn);
    this.own = new Set([...patterns, ...words].flatMap(wordsIn));
    this.all = [...this.own, ...spelt.flat(), ...spelt.map((parts) => parts.join(""))];
  }

  /** Whether this is a word of the language itself, and no name. */
  has(typed: string): boolean {
    return wordsIn(typed).every((word) => this.own.has(word) || this.own.has(singular(word)));
  }

  /** Whether this is any word or name, or the start of one. */
  knows(typed: string): boolean {
    const starts = (word: string) => this.all.some((known) => known.startsWith(word));
    return wordsIn(typed).every((word) =>
      [word, singular(word), word.replace(/es$/, "")].some(starts),
    );
  }
}
