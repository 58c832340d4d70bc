/** A report, receipt or notice: what vouches for it, and what it says. */

import { useMemo } from "preact/hooks";

import { formSpan } from "../player/form.ts";
import type { Letter, Proved } from "../player/reading.ts";
import { toBase64 } from "../proof/encoding.ts";
import { Sheet } from "../proof/headers.ts";
import { notice } from "../proof/notices.ts";
import { type Json, isJson } from "../proof/shapes.ts";
import { printable, sentence } from "../text.ts";
import { Banner } from "./parts.tsx";
import { Prose } from "./prose.tsx";
import { Rolls } from "./rolls.tsx";

const NOT_FOR_READING = [
  "checkpoint",
  "excerpt",
  "filed",
  "first",
  "form",
  "holder",
  "openings",
  "phrasebook",
  "proof",
  "salt",
  "signature",
];

/** Without its form, which the editor shows. */
function story(words: string): string {
  const form = formSpan(words);
  const told = form ? words.slice(0, form.start) + words.slice(form.end) : words;
  return told.replace(/^.*[Ss]ave the form as[^]*?\n\n/m, "");
}

/** JSON as an indented list, for a document that came without its text. */
function outline(value: unknown, indent = ""): string {
  const nested = (item: unknown): item is object => typeof item === "object" && item !== null;
  if (!nested(value)) return ` ${value}`;
  if (Array.isArray(value) && !value.some(nested)) return ` ${value.join(", ")}`;
  const filled = Object.entries(value).filter(([, item]) =>
    nested(item) ? Object.keys(item).length : item,
  );
  const label = (name: string) => (Array.isArray(value) ? "-" : `${name.replaceAll("_", " ")}:`);
  return filled
    .map(([name, item]) => `\n${indent}${label(name)}${outline(item, `${indent}  `)}`)
    .join("");
}

function Fields({ fields }: { fields: Json }) {
  const readable = Object.entries(fields).filter(([name]) => !NOT_FOR_READING.includes(name));
  const plain = readable.filter(([, value]) => !isJson(value));
  return (
    <>
      <p>This file is meant for programs. The mail's own text reads better.</p>
      <Prose text={outline(Object.fromEntries(plain))} />
      {readable
        .filter(([, value]) => isJson(value))
        .map(([name, value]) => (
          <details>
            <summary>{name}</summary>
            <Prose text={outline(value)} />
          </details>
        ))}
    </>
  );
}

/** Worked out from the log's entries alone, so that no wording of the referee's comes between. */
function FromTheLog({ game, entries, filed, secrets = [] }: Proved) {
  const last = entries.at(-1);
  const turn = last?.type === "turn" ? last.turn - 1 : last?.turn;
  const acts = entries.flatMap((entry) => (entry.turn === turn && notice(entry)) || []);
  const rolled = entries.some(({ type }) => type === "roll");
  const result = last?.type === "end" && outline(last.data.result).trim();
  if (!game || !(filed || rolled || result || acts.length || secrets.length)) return null;
  return (
    <details class="logged">
      <summary>What the log itself says{rolled ? ", with every roll" : ""}</summary>
      {acts.map((words) => (
        <p>{printable(words)}</p>
      ))}
      {result && (
        <>
          <h3>The result</h3>
          <Prose text={result} />
        </>
      )}
      {filed && (
        <>
          <h3>Revision {filed.revision}, as it was signed</h3>
          <pre class="wrapped">
            {printable(new Sheet(filed.text).body.join("\n").trim()) || "No orders."}
          </pre>
        </>
      )}
      <Rolls game={game} entries={entries} />
      {secrets.length > 0 && (
        <>
          <h3>What your seals hold</h3>
          <Prose text={outline(Object.fromEntries(secrets))} />
        </>
      )}
    </details>
  );
}

export function LetterView({ letter, pictures }: { letter: Letter; pictures: Uint8Array[] }) {
  const { text, fields, assurance } = letter;
  const { verified, headline, notes, unchecked, warnings } = assurance;
  const body = useMemo(
    () => (
      <>
        {pictures.map((png) => (
          <img
            alt="A picture that came with the mail"
            src={`data:image/png;base64,${toBase64(png)}`}
          />
        ))}
        {text ? <Prose text={story(text)} /> : fields && <Fields fields={fields} />}
      </>
    ),
    [letter],
  );
  return (
    <section class="card letter">
      {warnings.map((words) => (
        <Banner tone="warn" title={sentence(words)} />
      ))}
      <Banner tone={verified && !warnings.length ? "good" : "warn"} title={headline}>
        <p>{printable(notes.join(" "))}</p>
        {unchecked.length > 0 && <p>Not checked: {unchecked.join("; ")}.</p>}
      </Banner>
      {letter.proved && <FromTheLog {...letter.proved} />}
      {letter.form && (text || fields) && (
        <button onClick={() => document.getElementById("orders")?.scrollIntoView()}>
          Go to orders
        </button>
      )}
      {body}
    </section>
  );
}
