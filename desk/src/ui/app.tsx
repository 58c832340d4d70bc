/** The page: three tabs, and the sorting of whatever is pasted or dropped to the right one. */

import { useEffect, useRef, useState } from "preact/hooks";

import { type Given, isOfExport } from "../audit/export.ts";
import { type Exhibit, added, exhibitsIn, isZip } from "../check/exhibits.ts";
import { holdsProof } from "../check/proofs.ts";
import { holdsDocuments } from "../claims/finding.ts";
import { blame } from "../errors.ts";
import { keyAtHand } from "../player/keyring.ts";
import { openMail } from "../player/mail.ts";
import { kept } from "../player/storage.ts";
import { utf8 } from "../proof/encoding.ts";
import { holdsKey } from "../proof/openssh.ts";
import { readFiles } from "./browser.ts";
import { CheckPage } from "./check-page.tsx";
import type { Keyholder } from "./getting-a-key.tsx";
import { KeyPage } from "./key-page.tsx";
import { Banner, Fault, useAction } from "./parts.tsx";
import { PlayPage, lastMail } from "./play-page.tsx";

const TABS = ["Play", "Check", "Key"] as const;

export function App() {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Play");
  const [held, hold] = useState(() => ({ key: keyAtHand(), fresh: false }));
  const [mail, setMail] = useState(lastMail);
  const [exhibits, setExhibits] = useState<Exhibit[]>([]);
  const pastes = useRef(0);
  const [keyFile, setKeyFile] = useState<string>();
  const { error, busy, run } = useAction();
  const holder: Keyholder = { ...held, setKey: (key, fresh = false) => hold({ key, fresh }) };

  /** Whether it was a mail to read or a key to load. If not, it is for Check. */
  async function takenElsewhere(file: Given): Promise<boolean> {
    if (tab === "Check" || isZip(file) || isOfExport(file.name)) return false;
    const opened = await openMail(file.data).catch((error) => blame(file.name, error));
    const [text = ""] = opened.texts;
    // Press in a report may quote a proof, or a key.
    const isLetter = holdsDocuments(opened.texts);
    if (holdsProof(text) && !isLetter) return false;
    if (holdsKey(text) && !isLetter && !held.key) {
      setKeyFile(text);
      setTab("Key");
    } else {
      setMail(opened);
      setTab("Play");
    }
    return true;
  }

  async function sort(files: Given[]): Promise<void> {
    const [only, another] = files;
    if (only && !another && (await takenElsewhere(only))) return;
    const fresh = await exhibitsIn(files);
    setExhibits((before) => added(before, fresh));
    setTab("Check");
  }

  const takeText = (text: string) =>
    run(() => sort([{ name: `Pasted text ${++pastes.current}`, data: utf8(text) }]));
  const takeFiles = (files: File[]) => run(async () => sort(await readFiles(files)));
  const rearrange = (left: Exhibit[]) => run(() => setExhibits(left));

  useEffect(() => {
    const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    document.ondragover = (event) => carriesFiles(event) && event.preventDefault();
    document.ondrop = (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      takeFiles([...(event.dataTransfer?.files ?? [])]);
    };
  });

  return (
    <>
      <header>
        <h1>pbem desk</h1>
        <nav>
          {TABS.map((name) => (
            <button aria-current={name === tab ? "page" : undefined} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </nav>
      </header>
      <main>
        {!kept.lasts && (
          <Banner tone="warn" title="This browser keeps nothing for the desk.">
            <p>When you leave, it forgets your key, your referee's key and your checkpoints.</p>
          </Banner>
        )}
        <Fault error={error} />
        <div hidden={tab !== "Play"}>
          <PlayPage mail={mail} holder={holder} takeText={takeText} takeFiles={takeFiles} />
        </div>
        <div hidden={tab !== "Check"}>
          <CheckPage
            exhibits={exhibits}
            setExhibits={rearrange}
            current={tab === "Check" && !busy && !error}
            own={held.key}
            takeText={takeText}
            takeFiles={takeFiles}
          />
        </div>
        {tab === "Key" && <KeyPage holder={holder} dropped={keyFile} />}
      </main>
    </>
  );
}
