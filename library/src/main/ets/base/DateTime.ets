const DATE_TIME = new RegExp(
  '^(\\d{4})-(\\d\\d)-(\\d\\d)[Tt\\s](\\d\\d):(\\d\\d):(\\d\\d(?:\\.\\d+)?)(?:[Zz]|([+-])(\\d\\d)(?::?(\\d\\d))?)$',
);
const MINUTE_MS = 60000;
const DAY_MINUTES = 1440;
// The calendar repeats every 400 years, and Date.UTC reads the years below 100 as 19xx.
const FOUR_CENTURIES_MS = 146097 * DAY_MINUTES * MINUTE_MS;

/** An RFC 3339 time as epoch milliseconds, or NaN. `Date.parse` would take 30 February, and differs between engines. */
export function parseDateTime(text: string): number {
  const parts = DATE_TIME.exec(text);
  if (parts === null) {
    return NaN;
  }
  const year = Number(parts[1]) + 400;
  const month = Number(parts[2]);
  const day = Number(parts[3]);
  const hour = Number(parts[4]);
  const minute = Number(parts[5]);
  const second = Number(parts[6]);
  const zoneHours = Number(parts[8] ?? 0);
  const zoneMinutes = Number(parts[9] ?? 0);
  const midnight = Date.UTC(year, month - 1, day);
  const minutes = hour * 60 + minute - (parts[7] === '-' ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
  const secondsInMinute = (minutes + DAY_MINUTES) % DAY_MINUTES === DAY_MINUTES - 1 ? 61 : 60;
  const dateExists = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || midnight < Date.UTC(year, month, 1));
  const timeExists = hour <= 23 && minute <= 59 && second < secondsInMinute && zoneHours <= 23 && zoneMinutes <= 59;
  return dateExists && timeExists
    ? midnight - FOUR_CENTURIES_MS + minutes * MINUTE_MS + Math.round(second * 1000)
    : NaN;
}
