// The lists of channels and of people to play, each with its count of unread messages.
import { byId, el, sync } from "./dom.js";
import { avatar, visibleTo } from "./messages.js";
import { HOME, go, kept, me, person, store } from "./store.js";
import { t } from "./words.js";

const { readUpTo } = kept; // "user place" to the newest ts that was on screen

const channelsOf = (user) => store.state.channels.filter(({ members }) => members.includes(user));
const placesOf = (user) => [person(user).direct, ...channelsOf(user).map(({ id }) => id)];
const badge = (count) => count > 0 && el("span.badge", { title: `${count} unread` }, String(count));

function unread(user, place) {
  const read = readUpTo[`${user} ${place}`] ?? "";
  return visibleTo(user, place).filter((message) => message.ts > read && message.user !== user);
}

// The help desk's mails wait for no one in particular, so they count only beside their channel.
const allUnread = (user) => placesOf(user).flatMap((place) => unread(user, place)).filter((message) => message.user);

function become(user) {
  const [newest] = allUnread(user).sort((a, b) => b.ts - a.ts);
  go({ user, place: newest?.channel, thread: newest?.thread_ts });
  byId("people").querySelector("[aria-current=true]").focus();
}

export function showSidebar() {
  readUpTo[`${store.user} ${store.place}`] = visibleTo(store.user, store.place).at(-1)?.ts;
  const places = [
    { id: HOME, sign: "⌂", name: t("Home") },
    { id: me().direct, sign: "@", name: "Steward" },
    ...channelsOf(store.user).map(({ id, name }) => ({ id, sign: "#", name })),
  ].map((place) => ({ ...place, current: place.id === store.place, count: unread(store.user, place.id).length }));
  sync(byId("places"), places, ({ id, sign, name, current, count }) =>
    el("button", { ariaCurrent: String(current), onclick: () => go({ place: id }) },
      el("span.sign", { ariaHidden: "true" }, sign), el("span.name", {}, name), badge(count)),
  );

  const people = store.state.people.map((each) => {
    const current = each.id === store.user;
    return { ...each, title: t(each.title), current, count: current ? 0 : allUnread(each.id).length };
  });
  sync(byId("people"), people, ({ id, name, title, current, count }) =>
    el("button", { ariaCurrent: String(current), onclick: () => become(id) },
      avatar(id), el("span.name", {}, name, " ", el("small", {}, title)), badge(count)),
  );
}
