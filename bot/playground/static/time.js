// Times are epoch seconds, shown in the zone of the person being played, whatever the browser's own is.
import { language } from "./words.js";

export const format = (seconds, timeZone, options) =>
  new Intl.DateTimeFormat(language() === "en" ? "en-GB" : language(), { timeZone, hourCycle: "h23", ...options }).format(seconds * 1000);

export const timeOf = (seconds, zone) => format(seconds, zone, { timeStyle: "short" });
export const dayOf = (seconds, zone) => format(seconds, zone, { weekday: "short", day: "numeric", month: "short" });

// "2030-01-07T09:00", as a datetime-local input has it.
export function toLocal(seconds, timeZone) {
  const written = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  return written.format(seconds * 1000).replace(" ", "T");
}

export function fromLocal(local, zone) {
  const asUtc = (text) => Date.parse(`${text}Z`) / 1000;
  const correct = (guess) => guess + asUtc(local) - asUtc(toLocal(guess, zone));
  return correct(correct(asUtc(local))); // twice, in case the first guess lay across a clock change
}

// The tokens of Slack's <!date^…>.
export function slackDate(seconds, pattern, zone, now) {
  const days = (Date.parse(toLocal(seconds, zone).slice(0, 10)) - Date.parse(toLocal(now, zone).slice(0, 10))) / 864e5;
  const near = { "-1": "yesterday", 0: "today", 1: "tomorrow" }[days];
  const tokens = {
    date_num: toLocal(seconds, zone).slice(0, 10),
    date: format(seconds, zone, { dateStyle: "long" }),
    date_short: format(seconds, zone, { dateStyle: "medium" }),
    date_long: format(seconds, zone, { dateStyle: "full" }),
    time: timeOf(seconds, zone),
    time_secs: format(seconds, zone, { timeStyle: "medium" }),
  };
  return pattern.replace(/\{(\w+?)(_pretty)?\}/g, (whole, token, pretty) => (pretty && near) || tokens[token] || whole);
}
