/** Fitting one line to a phrasebook's forms, and noting what could stand at each word. */

import { fold, typewriter } from "../text.ts";
import { Names } from "./names.ts";
import { type Part, readPattern } from "./patterns.ts";
import type { Phrasebook } from "./phrasebook.ts";
import { Vocabulary, singular } from "./vocabulary.ts";

const WORD = /\$?\d{1,3}(?:,\d{3})+(?!\d)m?|[,:]|[^\s,:"]+/g;
const NUMBER = /^(\$?[+-]?\d[\d,.']*m?|all|an?)$/;
const LONGEST_NAME = 8; // In words.
const IN_EVERY_GAME = ["wait", "pass", "press to <text>"];

export interface Word {
  typed: string;
  folded: string;
  start: number;
}

/** The words and slots that could stand at one place in a line, and the forms that got so far. */
export interface Expected {
  words: Set<string>;
  slots: Set<string>;
  patterns: Set<string>;
}

export class Grammar {
  readonly forms: { pattern: string; part: Part }[];
  readonly names: Map<string, Names>;
  /** If the judge also reads lines that fit no form. */
  readonly vocabulary: Vocabulary | undefined;

  constructor(phrasebook: Phrasebook) {
    const { forms, names, words } = phrasebook;
    this.vocabulary = words?.length ? new Vocabulary(phrasebook) : undefined;
    const patterns = new Set([...forms.map(({ pattern }) => pattern), ...IN_EVERY_GAME]);
    this.forms = [...patterns].map((pattern) => ({ pattern, part: readPattern(pattern) }));
    this.names = new Map([...names].map(([slot, all]) => [slot, new Names(all)]));
  }
}

/** A set of places in the line: each is the number of words read. */
type Places = Set<number>;

export class Fitting {
  readonly words: Word[];
  readonly expected = new Map<number, Expected>();
  /** The places at which a whole order has been read. */
  readonly ends: Places;
  private pattern = "";

  constructor(
    private readonly grammar: Grammar,
    line: string,
  ) {
    this.words = [...line.matchAll(WORD)].map(({ 0: typed, index: start }) => {
      return { typed: typewriter(typed), folded: fold(typed).replace(/^"|"$/g, ""), start };
    });
    this.ends = this.order(new Set([0]), true);
  }

  get fits(): boolean {
    return this.ends.has(this.words.length);
  }

  /** An order inside another cannot itself hold one. */
  private order(from: Places, outermost: boolean): Places {
    const [outer, ends] = [this.pattern, new Set<number>()];
    for (const { pattern, part } of this.grammar.forms) {
      if (!outermost && pattern.includes("<order>")) continue;
      this.pattern = pattern;
      for (const end of this.after(part, from)) ends.add(end);
    }
    this.pattern = outer;
    return ends;
  }

  /** Where reading can have got to, once `part` is read from any of these places. */
  private after(part: Part, from: Places): Places {
    if (!from.size) return from;
    const each = (step: (at: number) => number[]) => new Set([...from].flatMap(step));
    switch (part.is) {
      case "word":
        return each((at) => this.word(part.word, at));
      case "slot":
        return part.slot === "order"
          ? this.order(from, false)
          : each((at) => this.slot(part.slot, at));
      case "choice": {
        const read = (parts: Part[]) =>
          parts.reduce((places, next) => this.after(next, places), from);
        return new Set(part.options.flatMap((parts) => [...read(parts)]));
      }
      case "clauses":
        return this.repeated(from, part.clauses.length, (places) => {
          const starts = new Set([...places, ...this.separated(places)]);
          return part.clauses.flatMap((clause) => [...this.after(clause, starts)]);
        });
      case "list":
        return this.repeated(this.after(part.item, from), Infinity, (places) =>
          this.after(part.item, this.separated(places)),
        );
    }
  }

  /** These places, and those that up to `times` steps lead to. */
  private repeated(
    from: Places,
    times: number,
    step: (places: Places) => Iterable<number>,
  ): Places {
    const reached = new Set(from);
    for (let fresh = from; fresh.size && times-- > 0;) {
      fresh = new Set([...step(fresh)].filter((at) => !reached.has(at)));
      for (const at of fresh) reached.add(at);
    }
    return reached;
  }

  private separated(from: Places): Places {
    const skip = (at: number, word: string) => at + Number(this.words[at]?.folded === word);
    return new Set([...from].map((at) => skip(skip(at, ","), "and")).filter((at) => !from.has(at)));
  }

  private expect(at: number): Expected {
    const expected = this.expected.get(at) ?? {
      words: new Set(),
      slots: new Set(),
      patterns: new Set(),
    };
    this.expected.set(at, expected);
    expected.patterns.add(this.pattern);
    return expected;
  }

  private word(word: string, at: number): number[] {
    const [typed = "", wanted] = [this.words[at]?.folded, fold(word)];
    this.expect(at).words.add(word);
    if (word === ",") return [...this.separated(new Set([at]))];
    return typed === wanted || (at && typed && singular(typed) === singular(wanted))
      ? [at + 1]
      : [];
  }

  private slot(slot: string, at: number): number[] {
    this.expect(at).slots.add(slot);
    const rest = this.words.slice(at).map(({ folded }) => folded);
    if (slot === "number") {
      if (!NUMBER.test(rest[0] ?? "")) return [];
      return /^(m|million)$/.test(rest[1] ?? "") ? [at + 1, at + 2] : [at + 1];
    }
    const ends = rest.map((_, count) => at + count + 1);
    const names = this.grammar.names.get(slot);
    if (!names) return ends; // Any words.
    const stop = rest.findIndex((word) => word === "," || word === ":");
    return ends.slice(0, Math.min(LONGEST_NAME, stop < 0 ? Infinity : stop)).filter((end) => {
      const typed = rest.slice(0, end - at).join(" ");
      const readings = [typed, typed.replace(/^the | units?$/g, ""), singular(typed)];
      return readings.some((reading) => names.meant(reading).length === 1);
    });
  }
}
