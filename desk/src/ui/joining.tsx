/** An invitation's terms, as entry 0 fixes them, and the join that answers it. */

import { useState } from "preact/hooks";

import { join } from "../player/signing.ts";
import { canonical } from "../proof/encoding.ts";
import type { Game } from "../proof/game.ts";
import { isJson } from "../proof/shapes.ts";
import { listed, plural, printable, quoted } from "../text.ts";
import { GetKey, type Keyholder } from "./getting-a-key.tsx";
import { KeyCopies } from "./key-copies.tsx";
import { Banner, Facts, Field, Input, Tick } from "./parts.tsx";
import { Sending } from "./sending.tsx";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const ROLLBACKS = new Map([
  ["never", "never"],
  ["consent", "only if every seat signs"],
  ["referee", "as the referee sees fit"],
]);

const shortened = (json: string) => (json.length > 600 ? "(the referee's own)" : json);

const dayName = (day: unknown) => String(day).replace(/^./, (first) => first.toUpperCase());

function terms({ id, rules, referee, beacon, policies }: Game): [string, string][] {
  const clock = policies.deadline;
  const days = isJson(clock) && Array.isArray(clock.weekdays) ? clock.weekdays.map(dayName) : [];
  const when = days.length === 7 ? "every day" : `on ${listed(days, "or")}`;
  return [
    ["Rules", rules],
    ["Deadline", isJson(clock) ? `${clock.time} (${clock.zone}) ${when}` : "none"],
    ["Rollback", ROLLBACKS.get(String(policies.rollback)) ?? "only if every seat signs"],
    ["Beacon", beacon ? `drand, ${plural(beacon.margin, "second")} after each lock` : "none"],
    ["Referee", referee.fingerprint],
    ["Game", id],
  ];
}

export function Joining(props: { game: Game; suggested: string; holder: Keyholder }) {
  const { game, holder } = props;
  const { house_rules: houseRules, host } = game.policies;
  return (
    <>
      <section class="card">
        <h2>Invitation to {printable(game.name)}</h2>
        <Facts rows={terms(game)} />
        {Boolean(host) && (
          <Banner
            tone="warn"
            title={`The referee also plays ${quoted(host)}, and can read every secret.`}
          />
        )}
        {game.position && (
          <Banner tone="warn" title="The referee sets the starting position.">
            <p>That takes in any hands and hidden units. No dice deal them.</p>
          </Banner>
        )}
        <details>
          <summary>Options{houseRules ? " and house rules" : ""}</summary>
          <pre class="wrapped">
            {Object.entries(game.options)
              .map(([name, value]) => printable(`${name} = ${shortened(canonical(value))}\n`))
              .join("")}
            {typeof houseRules === "string" && printable(`\n${houseRules}`)}
          </pre>
        </details>
      </section>
      {(!holder.key || holder.fresh) && (
        <section class="card">
          <h2>Your key</h2>
          {holder.key ? (
            <>
              <Banner tone="warn" title="Your key is your seat. Keep a copy before you join." />
              <KeyCopies own={holder.key} />
            </>
          ) : (
            <GetKey holder={holder} />
          )}
        </section>
      )}
      <Application {...props} />
    </>
  );
}

function Application({ game, suggested, holder }: Parameters<typeof Joining>[0]) {
  const [wishes, setWishes] = useState<string[]>([]);
  const [any, setAny] = useState(false);
  const [address, setAddress] = useState("");
  const [name, setName] = useState("");
  const [zoned, setZoned] = useState(false);
  const [roster, setRoster] = useState(false);
  const [reports, setReports] = useState("");
  if (!holder.key) return null;
  const seats = [...new Set([...wishes, ...(any ? game.seats : [])])];
  const details = {
    name,
    zone: zoned ? ZONE : "",
    roster,
    encrypt: reports ? reports === "encrypted" : null,
  };
  const toggle = (seat: string) =>
    setWishes(wishes.includes(seat) ? wishes.filter((wish) => wish !== seat) : [...wishes, seat]);
  return (
    <section class="card">
      <h2>Join</h2>
      <p>Choose the seats that you would take, best first. Lots settle a contest.</p>
      <div class="buttons">
        {game.seats.map((seat) => (
          <button class="chip" aria-pressed={wishes.includes(seat)} onClick={() => toggle(seat)}>
            {wishes.includes(seat) && `${wishes.indexOf(seat) + 1}. `}
            {seat}
          </button>
        ))}
      </div>
      <Tick on={any} set={setAny}>
        Or any other seat
      </Tick>
      <Field
        label="Your mail address"
        hint="Without it no reports can be mailed to you. It never enters the public log."
      >
        <Input type="email" autocomplete="email" value={address} set={setAddress} />
      </Field>
      <Field label="Your name, if you like">
        <Input autocomplete="name" value={name} set={setName} />
      </Field>
      <Field label="How reports come">
        <select value={reports} onChange={(event) => setReports(event.currentTarget.value)}>
          <option value="">As the game has them</option>
          <option value="encrypted">Encrypted, and signed whole</option>
          <option value="plain">Plain</option>
        </select>
      </Field>
      <Tick on={zoned} set={setZoned}>
        Show deadlines in my time ({ZONE})
      </Tick>
      <Tick on={roster} set={setRoster}>
        Give the other players my name and address
      </Tick>
      <Sending
        game={game.id}
        suggested={suggested}
        own={holder.key}
        label="Send join"
        content={JSON.stringify([seats, address, details])}
        seal={(key) => join(game, seats, key, address.trim(), details)}
      />
    </section>
  );
}
