// A conversation, a thread and App Home.
import { drawBlocks } from "./blocks.js";
import { el, sync } from "./dom.js";
import { menuButton } from "./menu.js";
import { emoji, mrkdwn } from "./mrkdwn.js";
import { go, me, nameOf, store } from "./store.js";
import { dayOf, timeOf } from "./time.js";
import { language, t } from "./words.js";

export const visibleTo = (user, place) =>
  store.state.messages.filter((message) => message.channel === place && (message.only_for ?? user) === user);

export function avatar(user) {
  if (user === store.state.bot) return el("img.avatar", { src: "icon.svg", alt: "" });
  const tint = store.state.people.findIndex(({ id }) => id === user) % 7;
  return el(`span.avatar.tint-${tint}`, { ariaHidden: "true" }, nameOf(user)[0]);
}

// Stays at the newest message, unless the visitor has scrolled up in this same list.
export function showMessages(pane, messages, { repliesTo = () => null, empty = "" } = {}) {
  const list = `${store.user} ${store.place} ${store.thread}`;
  const follow = pane.list !== list || pane.scrollHeight - pane.scrollTop - pane.clientHeight < 80;
  const items = messages.map((message) => ({ message, reader: [store.user, language()], replies: repliesTo(message) }));
  const before = pane.scrollHeight;
  sync(pane, items.length ? items : [empty], (item) => (item.message ? drawMessage(item) : el("p.empty", {}, item)));
  if (follow && (pane.list !== list || pane.scrollHeight !== before)) pane.scrollTop = pane.scrollHeight;
  pane.list = list;
}

export function showHome(pane, view) {
  const draw = () => (view ? el("div.home", {}, drawBlocks(view.blocks, view.id)) : el("p.empty", {}, t("Nothing here yet.")));
  sync(pane, [view?.blocks.concat(view.id) ?? null], draw);
  if (pane.list !== view?.id) pane.scrollTop = 0;
  pane.list = view?.id;
}

function drawMessage({ message, replies }) {
  const sent = Number(message.ts);
  const author = message.user ?? message.username; // another app has only a name
  const heading = el(
    "div.heading",
    {},
    el("strong", {}, nameOf(author)),
    message.bot_id && el("span.tag", {}, "APP"),
    el("time", { title: dayOf(sent, me().tz) }, timeOf(sent, me().tz)),
    message.only_for && el("span", {}, "· ", t("Only visible to you")),
  );
  const body = message.blocks ? drawBlocks(message.blocks, message.ts) : el("div.text", {}, mrkdwn(message.text));
  const reactions = (message.reactions ?? []).map(({ name }) => el("span.chip", {}, emoji(`:${name}:`)));
  const chips = [...(message.files ?? []).map(drawFile), ...reactions];
  const thread = replies !== null && !message.only_for && threadButton(message, replies);
  const content = el("div.content", {}, heading, body, chips, thread, !message.only_for && menuButton(message));
  const kind = message.only_for ? "ephemeral" : message.user ? "" : "from-app";
  return el(`article.${kind}`, {}, avatar(author), content);
}

// Only a file that Steward has shared has its bytes in its address.
function drawFile({ name, title, mimetype, url_private: address }) {
  if (!address?.startsWith("data:")) return el("span.chip", {}, `📎 ${name}`);
  if (mimetype !== "image/png") return el("a.chip", { href: address, download: name, title }, `📎 ${name}`);
  return el("figure", {}, el("figcaption", {}, title), el("img", { src: address, alt: title }));
}

function threadButton(message, replies) {
  const onclick = () => go({ thread: message.ts });
  if (!replies) return el("button.button.start-thread", { onclick }, t("Reply in thread"));
  return el("button.replies", { onclick }, t(replies === 1 ? "1 reply" : "{} replies", replies));
}
