// The form that Steward has opened for the person being played.
import { drawBlocks } from "./blocks.js";
import { byId, el, sync } from "./dom.js";
import { plain } from "./mrkdwn.js";
import { act } from "./store.js";

const dialog = byId("modal");
dialog.oncancel = (event) => {
  event.preventDefault();
  act("close");
};

export function showModal(view) {
  sync(dialog, view ? [view] : [], drawForm);
  if (view && !dialog.open) dialog.showModal();
  if (!view && dialog.open) dialog.close();
}

function drawForm(view) {
  const blocks = drawBlocks(view.blocks, view.id);
  const inputs = [...blocks.querySelectorAll(".input")];
  const close = el("button.button", { type: "button", onclick: () => act("close") }, plain(view.close?.text ?? "Cancel"));
  const submit = view.submit && el("button.button.primary", {}, plain(view.submit.text));
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const entries = Object.fromEntries(inputs.map((input) => [input.blockId, input.entry()]));
    const answer = await act("submit", { entries });
    for (const input of inputs) input.error.textContent = answer?.errors[input.blockId] ?? "";
    blocks.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
    submit.disabled = false;
  };
  const title = el("h2", { id: "modal-title" }, plain(view.title.text));
  return el("form", { onsubmit, noValidate: true }, title, blocks, el("footer", {}, close, submit));
}
