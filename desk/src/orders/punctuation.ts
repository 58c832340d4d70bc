/** What stands round the orders on a line. It is blanked and not cut, so that places stay true. */

import { commentAt } from "../proof/headers.ts";
import { withoutTrailing } from "../text.ts";

const PREAMBLE =
  /^[^\p{L}\p{N}#"]*((\d{1,3}([.):]| -)|([a-z]|[ivx]{2,4})[.)]|order \d+:)[^\p{L}\p{N}#"]*)?((please|pls|also),? )?/iu;
const NUMBER_SIGN = /#(?= ?\d)/g;
const INCHES = /(?<=\d)["\u201d\u2033]/g;

const blank = (text: string) => " ".repeat(text.length);
const beforeComment = (line: string) => withoutTrailing(line.slice(0, commentAt(line)), " .;,!*`");

/** Without a list's mark, or a "please". */
export const withoutPreamble = (line: string) => line.replace(PREAMBLE, blank);

/** The line with `#2` as a comment, and as a number. Only the rules know which it is. */
export function readingsOf(line: string): string[] {
  const plain = line.replace(INCHES, " ");
  return [...new Set([line, plain, plain.replace(NUMBER_SIGN, " ")].map(beforeComment))];
}

/** The first order of a line, and all that follows its `;`. */
export function firstAndRest(line: string): [string, string] {
  const [head = ""] = line.split(";", 1);
  return [head.trimEnd(), blank(`${head};`) + line.slice(head.length + 1)];
}

/** Whether a `#` among a player's own words may be one of them. */
export function hasDoubtfulHash(line: string): boolean {
  const at = commentAt(line);
  return at < line.length && !/^\s#+(\s+(?!\s|\d|of\b)|$)/i.test(line.slice(at - 1));
}
