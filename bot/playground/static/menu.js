// A message's menu, which holds Steward's shortcut. All messages share one, so that it outlasts their redrawing.
import { byId, el } from "./dom.js";
import { act } from "./store.js";
import { t } from "./words.js";

const menu = byId("menu");
let chosen;

export function menuButton(message) {
  const onclick = ({ currentTarget }) => {
    const { right, bottom } = currentTarget.getBoundingClientRect();
    chosen = message.ts;
    menu.style.right = `${innerWidth - right}px`;
    menu.style.top = `${bottom + 4}px`;
  };
  const label = t("More actions");
  return el("button.button.more", { onclick, popoverTargetElement: menu, ariaHasPopup: "menu", ariaLabel: label, title: label }, "⋮");
}

menu.onkeydown = ({ key }) => {
  if (key === "Tab") menu.hidePopover();
};
byId("handle").onclick = () => {
  menu.hidePopover();
  act("shortcut", { message: chosen });
};
