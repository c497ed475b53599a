// Block Kit, drawn as nodes. `surface` is the message's ts or the view's id, which a press sends back.
import { el } from "./dom.js";
import { INPUTS } from "./inputs.js";
import { link, plain, textObject } from "./mrkdwn.js";
import { richText } from "./rich_text.js";
import { act } from "./store.js";
import { t } from "./words.js";

const text = (object) => el("div.text", {}, textObject(object));

function button(element, block, surface) {
  const onclick = () => void act("press", { surface, block: block.block_id, action: element.action_id });
  const name = `button.${element.style ?? ""}`;
  const label = textObject(element.text);
  if (element.url) return el("span", { onclick }, link(`a.${name}`, element.url, label));
  return el(`button.${name}`, { type: "button", onclick }, label);
}

function input(block) {
  const field = INPUTS[block.element.type](block.element, block);
  const id = crypto.randomUUID();
  (field.querySelector("input[type=search]") ?? field).id = id;
  const label = el("label", { htmlFor: id }, plain(block.label.text), block.optional && el("small", {}, " ", t("(optional)")));
  const error = el("p.error", { role: "alert" });
  const node = el("div.input", {}, label, field, block.hint && el("small", {}, plain(block.hint.text)), error);
  return Object.assign(node, { blockId: block.block_id, entry: field.entry, error });
}

const BLOCKS = {
  header: (block) => el("h3", {}, plain(block.text.text)),
  divider: () => el("hr"),
  context: (block) => el("div.context", {}, block.elements.map(text)),
  actions: (block, surface) => el("div.actions", {}, block.elements.map((each) => button(each, block, surface))),
  section: (block, surface) =>
    el(
      "div.section",
      {},
      el("div.body", {}, block.text && text(block.text), block.fields && el("div.fields", {}, block.fields.map(text))),
      block.accessory && button(block.accessory, block, surface),
    ),
  rich_text: richText,
  input,
};

export const drawBlocks = (blocks, surface) =>
  el("div.blocks", {}, blocks.map((block) => BLOCKS[block.type](block, surface)));
