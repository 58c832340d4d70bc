/** From a report's form to signed orders. */

import { useEffect, useMemo, useState } from "preact/hooks";

import { Grammar } from "../orders/matching.ts";
import type { Form } from "../player/form.ts";
import type { Letter } from "../player/reading.ts";
import { lastRevision, lastSigned, sign, trustReferee, warnings } from "../player/signing.ts";
import { thisTab } from "../player/storage.ts";
import { sha256, toHex } from "../proof/encoding.ts";
import { withoutComment } from "../proof/headers.ts";
import type { PrivateKey } from "../proof/keys.ts";
import { plural } from "../text.ts";
import { Asking } from "./asking.tsx";
import { readFiles } from "./browser.ts";
import { Editor, useMistakes } from "./editor.tsx";
import { GetKey, type Keyholder } from "./getting-a-key.tsx";
import { Banner, Choose, Fault, Tick, useAction } from "./parts.tsx";
import { Prose } from "./prose.tsx";
import { Sending } from "./sending.tsx";

interface Props {
  letter: Letter;
  form: Form;
  suggested: string;
  holder: Keyholder;
}

export function Ordering(props: Props) {
  const { form, holder } = props;
  const cautions = useMemo(() => {
    try {
      return warnings(form, holder.key);
    } catch (error) {
      return { error };
    }
  }, [form, holder.key]);
  if ("error" in cautions) return <Fault error={cautions.error} />;
  if (form.isClerked) {
    return (
      <Banner
        tone="warn"
        title="Your seat is clerked, so it has no key. Reply to the mail with your orders."
      />
    );
  }
  return <Orders {...props} cautions={cautions} />;
}

/** The unsent text survives a reload. A revision starts from what was last signed. */
function useDraft(form: Form, key: PrivateKey | undefined) {
  const name = `draft/${form.game}/${form.seat}/${form.turn}`;
  const [text, show] = useState(thisTab.get(name) ?? form.orders);
  useEffect(() => {
    const restore = (orders?: string) => orders && thisTab.get(name) === undefined && show(orders);
    if (key) lastSigned(form, key).then(restore, () => {});
  }, [key]);
  const setText = (typed: string) => {
    thisTab.set(name, typed);
    show(typed);
  };
  return [text, setText] as const;
}

function Orders({ letter, form, suggested, holder, cautions }: Props & { cautions: string[] }) {
  const [text, setText] = useDraft(form, holder.key);
  const [heeded, setHeeded] = useState(false);
  const [signings, setSignings] = useState(0);
  const grammar = useMemo(() => letter.phrasebook && new Grammar(letter.phrasebook), [letter]);
  const atOnce = form.play === "at once";
  const mistakes = useMistakes(text, grammar, atOnce);
  const wrong = mistakes.filter(({ unsure }) => !unsure).length;
  const revision = useMemo(() => lastRevision(form), [form, signings]);
  const count = text.split("\n").filter(withoutComment).length;

  const seal = async (key: PrivateKey) => {
    trustReferee(form);
    letter.reweigh?.();
    const envelope = await sign(form, text, key);
    setSignings(signings + 1);
    return envelope;
  };

  return (
    <>
      <section class="card" id="orders">
        <h2>
          Orders of {form.seat} for turn {form.turn}
        </h2>
        <details>
          <summary>The form's notes</summary>
          <Prose text={form.notes.map((line) => line.replace(/^\s*# ?/, "")).join("\n")} />
        </details>
        <Editor text={text} setText={setText} grammar={grammar} mistakes={mistakes} />
        {atOnce && <FileNote add={(line) => setText(`${text.trimEnd()}\n${line}\n`.trimStart())} />}
        <p class="tally">
          {count ? plural(count, "order") : "No orders"}
          {wrong ? `, of which ${wrong} may be dropped. ` : ". "}
          {grammar
            ? "The desk checks only wording; your receipt says what will fail."
            : "No list of orders came with this mail, so the desk cannot check them. Your receipt will."}
          {revision > 0 && ` Signing again replaces all of revision ${revision}.`}
        </p>
        {cautions.length > 0 && (
          <Banner tone="warn" title="Before you send">
            {cautions.map((words) => (
              <p>{words}</p>
            ))}
            <Tick on={heeded} set={setHeeded}>
              I have checked, and want to sign
            </Tick>
          </Banner>
        )}
        {holder.key ? (
          <Sending
            game={form.game}
            suggested={suggested}
            own={holder.key}
            label={wrong ? "Send anyway" : "Send"}
            held={cautions.length > 0 && !heeded}
            content={text}
            seal={seal}
          />
        ) : (
          <GetKey holder={holder} seated />
        )}
      </section>
      {holder.key && <Asking form={form} suggested={suggested} own={holder.key} />}
    </>
  );
}

/** At a table, a file's hash fixes a saved game before a roll. */
function FileNote({ add }: { add(line: string): void }) {
  const { error, run } = useAction();
  const note = (files: File[]) =>
    run(async () => {
      for (const { name, data } of await readFiles(files)) {
        add(`note "${name.replaceAll('"', "'")} has the SHA-256 ${toHex(sha256(data))}"`);
      }
    });
  return (
    <>
      <Choose label="Note a file" take={note} />
      <Fault error={error} />
    </>
  );
}
