/** A turn from end to end: paste the mail, read it, write orders and send them. */

import { useEffect, useState } from "preact/hooks";

import type { Mail } from "../player/mail.ts";
import { type Contents, type Letter, read, replyAddress } from "../player/reading.ts";
import { thisTab } from "../player/storage.ts";
import { NeedsKey } from "../proof/envelope.ts";
import { GetKey, type Keyholder } from "./getting-a-key.tsx";
import { Joining } from "./joining.tsx";
import { LetterView } from "./letter.tsx";
import { Ordering } from "./ordering.tsx";
import { Choose, Fault, Guarded, PasteBox, useAction } from "./parts.tsx";

interface Props {
  mail: Mail | undefined;
  holder: Keyholder;
  takeText(text: string): void;
  takeFiles(files: File[]): void;
}

/** The mail that was open before the page was reloaded. */
export function lastMail(): Mail | undefined {
  const stored = thisTab.get("mail");
  return stored ? { ...(JSON.parse(stored) as Mail), pictures: [] } : undefined;
}

/** A receipt leaves its turn's form open, so that the orders can be mended. */
function withForm(contents: Contents, before: Letter | undefined): Letter | undefined {
  if (!("letters" in contents)) return undefined;
  const forms = contents.letters.filter(({ form }) => form);
  const answers = ({ filing, checkpoint }: Letter) =>
    filing && filing.turn === before?.form?.turn && checkpoint?.game === before.form.game;
  const latest = forms.sort((a, b) => (a.form?.turn ?? 0) - (b.form?.turn ?? 0)).at(-1);
  return latest ?? (contents.letters.some(answers) ? before : undefined);
}

export function PlayPage({ mail, holder, takeText, takeFiles }: Props) {
  const [open, setOpen] = useState<{ mail: Mail; contents: Contents; ordering?: Letter }>();
  const { error, run } = useAction();
  useEffect(() => {
    if (!mail) return;
    run(async () => {
      const contents = await read(mail, holder.key);
      setOpen((before) => ({ mail, contents, ordering: withForm(contents, before?.ordering) }));
      if ("invitation" in contents || withForm(contents, undefined)) {
        thisTab.set("mail", JSON.stringify({ ...mail, pictures: [] }));
      }
    });
  }, [mail, holder.key]);

  const shown = !error && open && open.mail === mail ? open : undefined;
  const [letter, suggested] = [shown?.ordering, mail ? replyAddress(mail) : ""];
  return (
    <>
      <section class="card">
        {!mail && (
          <>
            <h2>Paste the referee's mail</h2>
            <p>
              Select all of an invitation, a report or a receipt, copy it, and paste it here.
              Nothing leaves this page until you send it from your own mail program.
            </p>
          </>
        )}
        <div class="intake">
          <PasteBox label="Paste a mail here" take={takeText} />
          <Choose label="Open a file" take={takeFiles} />
        </div>
        {error instanceof NeedsKey ? (
          <>
            <h2>This mail is encrypted to your key</h2>
            <GetKey holder={holder} seated />
          </>
        ) : (
          <Fault error={error} />
        )}
      </section>
      <Guarded about={shown}>
        {shown && "invitation" in shown.contents && (
          <Joining
            key={shown.contents.invitation.id}
            game={shown.contents.invitation}
            suggested={suggested}
            holder={holder}
          />
        )}
        {shown && "letters" in shown.contents && (
          <div class={letter ? "turn" : undefined}>
            <div>
              {shown.contents.letters.toReversed().map((each) => (
                <LetterView letter={each} pictures={shown.mail.pictures} />
              ))}
              {letter && !shown.contents.letters.includes(letter) && (
                <details class="card">
                  <summary>The report that these orders answer</summary>
                  <LetterView letter={letter} pictures={[]} />
                </details>
              )}
            </div>
            {letter?.form && (
              <div>
                <Ordering
                  key={letter.form.sheet.head.join()}
                  letter={letter}
                  form={letter.form}
                  suggested={suggested}
                  holder={holder}
                />
              </div>
            )}
          </div>
        )}
      </Guarded>
    </>
  );
}
