// The page's state: the workspace as the server last sent it, and the visitor's person and place.
import { byId } from "./dom.js";
import { t } from "./words.js";

export const HOME = "home";
export const store = { state: null, user: null, place: null, thread: null, redraw: () => {} };

const token = document.querySelector("meta[name=playground-token]").content;
const headers = { "X-Playground-Token": token };

// What outlasts a reload. Each start of the demo has a new token, and so begins afresh.
export const kept = JSON.parse(sessionStorage.getItem(token)) ?? { where: {}, placeOf: {}, readUpTo: {}, drafts: {} };
addEventListener("pagehide", () => sessionStorage.setItem(token, JSON.stringify(kept)));

let asked = 0;
let shown = 0;
let toastTimer;

export const person = (id) => store.state.people.find((each) => each.id === id);
export const channel = (id) => store.state.channels.find((each) => each.id === id);
export const me = () => person(store.user);
export const nameOf = (id) => (id === store.state.bot ? "Steward" : (person(id)?.name ?? id));

export function go({ user = store.user, place = kept.placeOf[user] ?? person(user).direct, thread = null }) {
  kept.where = { user, place, thread };
  kept.placeOf[user] = place;
  Object.assign(store, kept.where);
  store.redraw();
  if (place === HOME) act("home");
}

export async function refresh() {
  const turn = ++asked;
  let response;
  try {
    response = await fetch("api/state", { headers });
  } catch {
    return toast(t("The demo has stopped. Start it again with: steward demo"));
  }
  if (response.status === 403) return location.reload(); // the demo was started afresh
  const state = await response.json();
  if (turn < shown) return;
  shown = turn;
  store.state = state;
  if (store.user) store.redraw();
  else go({ user: state.people[0].id, ...kept.where });
}

// Resolves to the server's answer, or to null once the visitor has been told why not.
export async function act(name, details = {}) {
  try {
    const body = JSON.stringify({ user: store.user, ...details });
    const response = await fetch(`api/${name}`, { method: "POST", headers, body });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    await refresh();
    return answer;
  } catch (error) {
    toast(error.message);
    return null;
  }
}

function toast(text) {
  byId("toast").textContent = text;
  byId("toast").togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").togglePopover(false), 4000);
}
