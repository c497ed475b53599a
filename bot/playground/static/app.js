import { showCalendar } from "./calendar.js";
import { showCoder } from "./coder.js";
import { byId, el, sync } from "./dom.js";
import { showInbox } from "./inbox.js";
import { showHome, showMessages, visibleTo } from "./messages.js";
import { showModal } from "./modal.js";
import { showSidebar } from "./sidebar.js";
import { HOME, act, channel, go, kept, me, refresh, store } from "./store.js";
import { dayOf, timeOf } from "./time.js";
import { speak, t } from "./words.js";

const POLL_MS = 400;

function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const attached = () => [...byId("files").files].map(({ name }) => name);

store.redraw = () => {
  const { state, user, place, thread } = store;
  speak(state.language);
  if (document.activeElement !== byId("language")) byId("language").value = state.language;
  const home = place === HOME;
  const direct = place === me().direct;
  const title = home ? t("Home") : direct ? "Steward" : `#${channel(place)?.name ?? "private"}`;
  write("title", title);
  write("clock", `${dayOf(state.now, state.timezone)}, ${timeOf(state.now, state.timezone)}`);
  write("attach", attached().length ? t("{} attached", attached().length) : t("Attach"));
  byId("banner").hidden = Boolean(state.model) || !direct;
  byId("composer").hidden = home;
  byId("composer").elements[0].placeholder = t("Message {}", title);
  byId("reply").elements[0].placeholder = t("Reply…");
  byId("thread").hidden = !thread;
  byId("support-hint").hidden = place !== state.support;
  sync(byId("suggestions"), direct ? suggestionsFor(user) : [], ({ text, leads }) =>
    leads
      ? el("button.chip.leads", { onclick: visitSupport }, text)
      : el("button.chip", { onclick: () => say(text) }, text),
  );
  showCoder();
  showCalendar();
  const height = byId("messages").clientHeight;
  showInbox();
  byId("messages").scrollTop += Math.max(height - byId("messages").clientHeight, 0); // the last lines stay in view
  showSidebar(); // these first, since their heights decide where the messages end

  const here = visibleTo(user, place);
  const inThread = (ts) => here.filter((message) => message.thread_ts === ts);
  const empty = direct
    ? t("You are {}. Ask Steward for something, or pick a suggestion below.", me().name)
    : t("Nothing here yet. Write @Steward to ask for something.");
  if (home) showHome(byId("messages"), state.homes[user]);
  else showMessages(byId("messages"), inThread(undefined), { repliesTo: ({ ts }) => inThread(ts).length, empty });
  if (thread) showMessages(byId("replies"), [...here.filter(({ ts }) => ts === thread), ...inThread(thread)]);
  showModal(state.modals[user]);
};

function suggestionsFor(user) {
  const { suggestions, support } = store.state;
  const typed = (suggestions[user] ?? []).map((text) => ({ text }));
  if (!channel(support)?.members.includes(user)) return typed;
  return [{ text: t("Handle a customer's complaint in #support"), leads: true }, ...typed];
}

function visitSupport() {
  go({ place: store.state.support });
  byId("messages").querySelector(".more").focus();
}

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
  if (mentioned && !thread && place === store.place && channel(place)) {
    go({ thread: sent.ts });
    focusMessageBox();
  }
  return true;
}

// Not on a touch screen, where the keyboard would cover the answer.
function focusMessageBox() {
  if (matchMedia("(pointer: coarse)").matches || byId("modal").open) return;
  byId(store.thread ? "reply" : "composer").elements[0].focus();
}

function compose(form, threadOf) {
  const [field] = form.elements;
  field.value = kept.drafts[form.id] ?? "";
  field.oninput = () => (kept.drafts[form.id] = field.value);
  form.querySelector(".primary").onmousedown = (event) => event.preventDefault(); // Send leaves the focus in the box
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = kept.drafts[form.id] = "";
    if (text && !(await say(text, threadOf()))) field.value ||= text;
  };
}

compose(byId("composer"), () => null);
compose(byId("reply"), () => store.thread);
byId("close-thread").onclick = () => go({ thread: null });
byId("attach").onclick = () => byId("files").click();
byId("script").onclick = () => act("script");
byId("skip").onclick = async () => {
  byId("skip").disabled = true;
  await act("skip");
  byId("skip").disabled = false;
  if (store.place === HOME) act("home");
};
byId("language").onchange = async ({ target }) => {
  await act("language", { language: target.value });
  if (store.place === HOME) act("home");
  focusMessageBox();
};
byId("modal").onclose = focusMessageBox;
// A click that came from the keyboard has no `detail`, and keeps its place in the order of tabs.
addEventListener("click", (event) => event.detail && event.target.closest("button") && focusMessageBox());

async function poll() {
  try {
    if (!document.hidden || !store.state) await refresh();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}
poll().then(focusMessageBox);
