// Slack's mrkdwn, drawn as nodes.
import { el } from "./dom.js";
import { channel, go, me, nameOf, store } from "./store.js";
import { slackDate } from "./time.js";

const EMOJI = {
  eyes: "👀", warning: "⚠️", white_check_mark: "✅", heavy_check_mark: "✔️", x: "❌", no_entry: "⛔",
  no_entry_sign: "🚫", hourglass: "⌛", hourglass_flowing_sand: "⏳", alarm_clock: "⏰", bell: "🔔", calendar: "📆",
  wave: "👋", raising_hand: "🙋", lock: "🔒", memo: "📝", thinking_face: "🤔", leftwards_arrow_with_hook: "↩️",
  octagonal_sign: "🛑", information_source: "ℹ️", paperclip: "📎",
};
// Steward writes a link to a message from the workspace's domain, as one at slack.com.
const OWN_ADDRESS = /^https:\/\/sample-office\.(example|slack\.com)\//;
const STYLES = { "*": "strong", _: "em", "~": "s" };
const INLINE = /`([^`\n]+)`|<([^<>\n]+)>|(?<![\p{L}\p{N}\u200b])([*_~])(?![\s\u200b])((?:<[^<>\n]+>|[^<\n])+?)(?<!\s)\3(?![\p{L}\p{N}])/gu;

const unescape = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

export const emoji = (text) => text.replace(/:(\w+):/g, (whole, name) => (Object.hasOwn(EMOJI, name) ? EMOJI[name] : whole));
export const plain = (text) => emoji(unescape(text));

export function textObject(object) {
  if (object.type === "mrkdwn") return mrkdwn(object.text);
  return object.emoji === false ? unescape(object.text) : plain(object.text);
}

export function mrkdwn(text) {
  return text.split(/\n?```\n?([^]+?)\n?```\n?/).map((part, index) => (index % 2 ? el("pre", {}, unescape(part)) : quotes(part)));
}

function quotes(text) {
  const marks = /^(?:>|&gt;) ?/gm;
  return text
    .split(/\n?((?:^(?:>|&gt;).*\n?)+)/m)
    .map((part, index) => (index % 2 ? el("blockquote", {}, inline(part.replace(marks, "").trimEnd())) : inline(part)));
}

function inline(text) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, code, reference, mark, styled] = match;
    nodes.push(plain(text.slice(done, match.index)));
    if (code) nodes.push(el("code", {}, unescape(code)));
    else if (reference) nodes.push(resolve(reference));
    else nodes.push(el(STYLES[mark], {}, inline(styled)));
    done = match.index + whole.length;
  }
  return [...nodes, plain(text.slice(done))];
}

export function resolve(reference) {
  const [, target, label] = unescape(reference).match(/^([^|]*)\|?(.*)$/);
  const id = target.slice(1);
  if (target.startsWith("@")) return el("span.mention", {}, `@${nameOf(id)}`);
  if (target.startsWith("#")) return el("span.mention", {}, `#${channel(id)?.name ?? (label || id)}`);
  if (target.startsWith("!date^")) {
    const [, seconds, pattern] = target.split("^");
    return slackDate(Number(seconds), pattern, me().tz, store.state.now);
  }
  if (target.startsWith("!")) return el("span.mention", {}, label || `@${id}`);
  return link("a", target, label || target);
}

export function link(name, href, label) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return label;
  const anchor = el(name, { href, target: "_blank", rel: "noreferrer" }, label);
  if (OWN_ADDRESS.test(href)) {
    anchor.onclick = (event) => {
      event.preventDefault();
      const linked = store.state.messages.find(({ ts }) => href.endsWith(`/p${ts.replace(".", "")}`));
      if (linked) go({ place: linked.channel, thread: linked.thread_ts });
    };
  }
  return anchor;
}
