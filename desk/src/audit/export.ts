/** Finding an export's three files among those given, and reading them. */

import { reading, refuse } from "../errors.ts";
import { Checkpoint } from "../proof/checkpoint.ts";
import { MEGABYTE, parseJson } from "../proof/encoding.ts";
import { idOf } from "../proof/game.ts";
import { Opening } from "../proof/seals.ts";
import { shaped } from "../proof/shapes.ts";
import { decode } from "../text.ts";

export const LARGEST_EXPORT = 256 * MEGABYTE;
export const TOO_LARGE = "it is larger than the desk's limit of 256 MB. Check it with pbem audit.";

export interface Given {
  name: string;
  data: Uint8Array;
}

export interface Export {
  log: string[];
  checkpoint: Checkpoint;
  /** Missing if their file is. */
  openings?: Map<string, Opening>;
}

// Saving from a mail or a browser can add " (1)" or ".txt" to a name.
const NAMES = {
  "log.jsonl": /(^|\/)log( ?\(\d+\))?\.jsonl?(\.txt)?$/i,
  checkpoint: /(^|\/)checkpoint( ?\(\d+\))?(\.txt|\.bin|\.dms)?$/i,
  "openings.jsonl": /(^|\/)openings( ?\(\d+\))?\.jsonl?(\.txt)?$/i,
};

export const isOfExport = (name: string) => Object.values(NAMES).some((each) => each.test(name));
export const isLog = (name: string) => NAMES["log.jsonl"].test(name);

/** One export's files, wherever they came from; or of several, each one's by its folder. */
export function exportsAmong(files: Given[]): Map<string, Given[]> {
  const folderOf = ({ name }: Given) => name.slice(0, Math.max(name.lastIndexOf("/"), 0));
  const folders = new Set(files.filter(({ name }) => isLog(name)).map(folderOf));
  if (folders.size < 2) return new Map(files.length ? [["", files]] : []);
  const within = (folder: string) => files.filter((file) => folderOf(file) === folder);
  return new Map([...folders].sort().map((folder) => [folder, within(folder)]));
}

function firstLine(files: Given[]): string {
  const log = files.find(({ name }) => isLog(name))?.data ?? new Uint8Array();
  return new TextDecoder().decode(log.subarray(0, log.indexOf(10) + 1 || undefined)).trim();
}

export const isTournament = (files: Given[]) => firstLine(files).endsWith('"type":"tournament"}');
export const gameOf = (files: Given[]): string | undefined => idOf(firstLine(files));

export function readExport(files: Given[]): Export {
  const find = (name: keyof typeof NAMES) => {
    const [file, another] = files.filter((given) => NAMES[name].test(given.name));
    return another ? refuse(`there are two files called ${name}. Give one export.`) : file?.data;
  };
  const required = (name: keyof typeof NAMES) =>
    find(name) ?? refuse(`the export has no file called ${name}. Add it.`);
  const [log, note] = [lines(required("log.jsonl")).filter(Boolean), required("checkpoint")];
  const checkpoint = reading("checkpoint", () => new Checkpoint(decode(note).trim() + "\n"));
  const opened = find("openings.jsonl");
  return { log, checkpoint, openings: opened && readOpenings(opened) };
}

function readOpenings(data: Uint8Array): Map<string, Opening> {
  const openings = new Map<string, Opening>();
  lines(data).forEach((line, at) =>
    reading(`openings.jsonl, line ${at + 1}`, () => {
      if (!line) return;
      const opening = shaped(parseJson(line), Opening);
      if (openings.has(opening.seal)) refuse("it opens a seal a second time.");
      openings.set(opening.seal, opening);
    }),
  );
  return openings;
}

/** A byte-order mark, blank lines and space at a line's end are no part of any leaf. */
function lines(data: Uint8Array): string[] {
  return decode(data)
    .split("\n")
    .map((line) => line.trimEnd());
}
