// The mails that Steward has sent to the sample shop's customers, newest first. A new one opens the view.
import { byId, el, sync } from "./dom.js";
import { kept, store } from "./store.js";
import { t } from "./words.js";

export function showInbox() {
  const mails = store.state.inbox.map((mail, number) => ({ ...mail, number, labels: [t("From"), t("To")] })).reverse();
  const hasNew = mails.length > (kept.mailCount ?? mails.length);
  kept.mailCount = mails.length;
  kept.watchesInbox ||= hasNew;
  byId("inbox").hidden = !kept.watchesInbox;
  if (hasNew) byId("mails").scrollTop = 0;
  sync(byId("mails"), mails.length ? mails : [t("No mail yet. Steward writes only after the money has moved.")], draw);
}

function draw(mail) {
  if (!mail.labels) return el("p", {}, mail);
  const [from, to] = mail.labels;
  return el(
    "div.mail",
    {},
    el("h4.text", {}, mail.subject),
    el("div.context", {}, el("span.text", {}, `${from} ${mail.from}`), el("span.text", {}, `${to} ${mail.to.join(", ")}`)),
    el("p.text", {}, mail.text.trimEnd()),
  );
}

for (const [id, watches] of [["open-inbox", true], ["close-inbox", false]]) {
  byId(id).onclick = () => {
    kept.watchesInbox = watches;
    store.redraw();
  };
}
