/** When turns fall due: a local time of day on chosen weekdays. */

import * as v from "valibot";

import { Counter, Json, type Of, Text, shaped } from "./shapes.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const Schedule = v.object({
  zone: Text,
  time: v.pipe(Text, v.regex(/^([01]\d|2[0-3]):[0-5]\d$/)),
  weekdays: v.pipe(v.array(v.picklist(WEEKDAYS)), v.minLength(1)),
  least_hours: v.pipe(Counter, v.maxValue(24 * 366)),
  grace_minutes: v.pipe(Counter, v.maxValue(7 * 24 * 60)),
  late: v.picklist(["accept", "refuse"]),
});
export type Schedule = Of<typeof Schedule>;

export function scheduleOf({ deadline, late }: Json): Schedule | undefined {
  return deadline ? shaped({ ...shaped(deadline, Json), late }, Schedule) : undefined;
}

export function hasPassed(schedule: Schedule, deadline: number | null, now: number): boolean {
  return deadline !== null && now >= deadline + schedule.grace_minutes * MINUTE;
}

/** As this browser knows the zone, which may have changed its clocks since. */
export function fallsOn({ zone, time, weekdays }: Schedule, deadline: number): boolean {
  const onTheWall = wallClock(zone);
  if (!onTheWall) return false;
  const today = Math.floor(onTheWall(deadline - 1000) / DAY) * DAY;
  return [today, today + DAY].some((day) => {
    const wall = day + Date.parse(`1970-01-01T${time}Z`);
    const readings = [wall - DAY, wall + DAY].map((near) => wall - (onTheWall(near) - near));
    // A time that a clock change skips or doubles has two readings: players get the later.
    const real = readings.filter((moment) => onTheWall(moment) === wall);
    const weekday = WEEKDAYS[new Date(day).getUTCDay()] ?? "";
    return weekdays.includes(weekday) && Math.max(...(real.length ? real : readings)) === deadline;
  });
}

/** What the clocks of a zone show at a moment, as if that were a time in UTC. */
function wallClock(timeZone: string): ((moment: number) => number) | undefined {
  try {
    const clock = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    return (moment) => {
      const offset = /GMT([+-]\d\d:\d\d)/.exec(clock.format(moment))?.[1] ?? "Z";
      return moment - Date.parse(`1970-01-01T00:00${offset}`);
    };
  } catch {
    return undefined;
  }
}
