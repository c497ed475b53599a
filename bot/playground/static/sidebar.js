// Where to go and whom to be, each with a count of what is unread there.
import { byId, el, sync } from "./dom.js";
import { avatar, visibleTo } from "./messages.js";
import { HOME, go, me, store } from "./store.js";

const readUpTo = new Map(); // "user place" to the newest ts that was on screen

const channelsOf = (user) => store.state.channels.filter(({ members }) => members.includes(user));
const badge = (count) => count > 0 && el("span.badge", { title: `${count} unread` }, String(count));

function unread(user, place) {
  const read = readUpTo.get(`${user} ${place}`) ?? "";
  return visibleTo(user, place).filter((message) => message.ts > read && message.user !== user).length;
}

export function showSidebar() {
  readUpTo.set(`${store.user} ${store.place}`, visibleTo(store.user, store.place).at(-1)?.ts);
  const places = [
    { id: HOME, sign: "⌂", name: "Home" },
    { id: me().direct, sign: "@", name: "Steward" },
    ...channelsOf(store.user).map(({ id, name }) => ({ id, sign: "#", name })),
  ].map((place) => ({ ...place, current: place.id === store.place, count: unread(store.user, place.id) }));
  sync(byId("places"), places, ({ id, sign, name, current, count }) =>
    el("button", { ariaCurrent: String(current), onclick: () => go({ place: id }) },
      el("span.sign", { ariaHidden: "true" }, sign), el("span.name", {}, name), badge(count)),
  );

  const people = store.state.people.map((person) => {
    const theirs = [person.direct, ...channelsOf(person.id).map(({ id }) => id)];
    const current = person.id === store.user;
    return { ...person, current, count: current ? 0 : theirs.reduce((sum, place) => sum + unread(person.id, place), 0) };
  });
  sync(byId("people"), people, ({ id, name, title, current, count }) =>
    el("button", { ariaCurrent: String(current), onclick: () => go({ user: id }) },
      avatar(id), el("span.name", {}, name, " ", el("small", {}, title)), badge(count)),
  );
}
