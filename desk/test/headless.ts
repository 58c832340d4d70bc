/** The desk without its page: each line of standard input is a call, answered by a line of JSON. */

import { createInterface } from "node:readline";

import { type Exhibit, added, exhibitsIn } from "../src/check/exhibits.ts";
import { check } from "../src/check/outcomes.ts";
import { Refused } from "../src/errors.ts";
import { Grammar } from "../src/orders/matching.ts";
import { mistakeIn } from "../src/orders/mistakes.ts";
import { phrasebookIn } from "../src/orders/phrasebook.ts";
import { kept } from "../src/player/storage.ts";
import { fromBase64, fromHex } from "../src/proof/encoding.ts";
import { PrivateKey } from "../src/proof/keys.ts";
import { type Schedule, fallsOn } from "../src/proof/schedule.ts";

let key: PrivateKey | undefined;
let exhibits: Exhibit[] = [];

const CALLS = {
  /** A new browser, with this key loaded. */
  reset(seed: string | null) {
    kept.empty();
    [key, exhibits] = [seed ? new PrivateKey(fromHex(seed)) : undefined, []];
  },

  deadlinesAmong: (schedule: Schedule, times: number[]) =>
    times.filter((time) => fallsOn(schedule, time)),

  /** What the editor says of each line. */
  remarks(phrasebook: Record<string, unknown>, atOnce: boolean, lines: string[]) {
    const book = phrasebookIn("", { phrasebook });
    const grammar = book && new Grammar(book);
    return lines.map((line) => mistakeIn(line, grammar, atOnce));
  },

  async check(files: [name: string, base64: string][], afresh: boolean) {
    const given = files.map(([name, data]) => ({ name, data: fromBase64(data) }));
    exhibits = added(afresh ? [] : exhibits, await exhibitsIn(given));
    return check(exhibits, key, () => {});
  },
};

async function answer(line: string) {
  const [name, ...values] = JSON.parse(line) as [keyof typeof CALLS, ...never[]];
  try {
    return { value: (await Reflect.apply(CALLS[name], undefined, values)) ?? null };
  } catch (error) {
    return error instanceof Refused
      ? { refused: error.message }
      : { crashed: (error as Error).stack };
  }
}

const plain = (_: string, value: unknown) =>
  value instanceof Map
    ? Object.fromEntries(value)
    : value instanceof Uint8Array
      ? undefined
      : value;

(async () => {
  for await (const line of createInterface(process.stdin)) {
    console.log(JSON.stringify(await answer(line), plain));
  }
})();
