import { byId, el, sync } from "./dom.js";
import { showHome, showMessages, visibleTo } from "./messages.js";
import { showModal } from "./modal.js";
import { showSidebar } from "./sidebar.js";
import { HOME, act, channel, go, me, refresh, store } from "./store.js";
import { dayOf, timeOf } from "./time.js";

const POLL_MS = 400;

function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const attached = () => [...byId("files").files].map(({ name }) => name);

store.redraw = () => {
  const { state, user, place, thread } = store;
  const home = place === HOME;
  const direct = place === me().direct;
  const title = home ? "Home" : direct ? "Steward" : `#${channel(place)?.name ?? "private"}`;
  write("title", title);
  write("clock", `${dayOf(state.now, state.timezone)}, ${timeOf(state.now, state.timezone)}`);
  write("attach", attached().length ? `${attached().length} attached` : "Attach");
  byId("banner").hidden = Boolean(state.model) || !direct;
  byId("composer").hidden = home;
  byId("composer").elements[0].placeholder = `Message ${title}`;
  byId("thread").hidden = !thread;
  sync(byId("suggestions"), direct ? (state.suggestions[user] ?? []) : [], (text) =>
    el("button.chip", { onclick: () => say(text) }, text),
  );

  const here = visibleTo(user, place);
  const inThread = (ts) => here.filter((message) => message.thread_ts === ts);
  const empty = direct
    ? `You are ${me().name}. Ask Steward for something, or pick a suggestion below.`
    : "Nothing here yet. Write @Steward to ask for something.";
  if (home) showHome(byId("messages"), state.homes[user]);
  else showMessages(byId("messages"), inThread(undefined), { repliesTo: ({ ts }) => inThread(ts).length, empty });
  if (thread) showMessages(byId("replies"), [...here.filter(({ ts }) => ts === thread), ...inThread(thread)]);
  showSidebar();
  showModal(state.modals[user]);
};

async function say(text, thread = null) {
  const { place, state } = store;
  const pane = byId(thread ? "replies" : "messages");
  pane.scrollTop = pane.scrollHeight;
  const files = thread ? [] : attached();
  if (!(await act("say", { text, channel: place, thread, files }))) return false;
  if (files.length) byId("files").value = "";
  // In a channel Steward answers in a thread, so open it.
  const sent = visibleTo(store.user, place).findLast(({ user }) => user === store.user);
  const mentioned = !text.startsWith("/") && sent?.text.includes(`<@${state.bot}>`);
  if (mentioned && !thread && place === store.place && channel(place)) go({ thread: sent.ts });
  return true;
}

function compose(form, threadOf) {
  const [field] = form.elements;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    if (text && !(await say(text, threadOf()))) field.value ||= text;
  };
}

compose(byId("composer"), () => null);
compose(byId("reply"), () => store.thread);
byId("close-thread").onclick = () => go({ thread: null });
byId("attach").onclick = () => byId("files").click();
byId("skip").onclick = () => act("skip");
byId("script").onclick = () => act("script");

async function poll() {
  try {
    if (!document.hidden || !store.state) await refresh();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}
poll();
