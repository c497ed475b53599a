// Block Kit, drawn as nodes. `surface` is the message's ts or the view's id, which a press sends back.
import { el } from "./dom.js";
import { INPUTS } from "./inputs.js";
import { link, plain, textObject } from "./mrkdwn.js";
import { act } from "./store.js";

const text = (object) => el("div.text", {}, textObject(object));
const undrawn = ({ type }) => el("div.context", {}, `The playground does not draw ${type}.`);

function control(element, block, surface) {
  const press = (choice) => {
    if (element.confirm && !confirm(`${element.confirm.title.text}\n\n${plain(element.confirm.text.text)}`)) return;
    return act("press", { surface, block: block.block_id, action: element.action_id, choice });
  };
  if (element.type === "button") {
    const name = `button.${element.style ?? ""}`;
    if (element.url) {
      const anchor = el("span", {}, link(`a.${name}`, element.url, plain(element.text.text)));
      return Object.assign(anchor, { onclick: () => void press() });
    }
    return el(`button.${name}`, { type: "button", onclick: () => press() }, plain(element.text.text));
  }
  const node = INPUTS[element.type]?.(element, block);
  return node ? Object.assign(node, { onchange: () => press(node.entry()) }) : undrawn(element);
}

function input(block) {
  const field = INPUTS[block.element.type]?.(block.element, block) ?? undrawn(block.element);
  const id = crypto.randomUUID();
  (field.querySelector("input[type=search]") ?? field).id = id;
  const label = el("label", { htmlFor: id }, plain(block.label.text), block.optional && el("small", {}, " (optional)"));
  const error = el("p.error", { role: "alert" });
  const node = el("div.input", {}, label, field, block.hint && el("small", {}, plain(block.hint.text)), error);
  return Object.assign(node, { blockId: block.block_id, entry: () => field.entry?.(), error });
}

const BLOCKS = {
  header: (block) => el("h3", {}, plain(block.text.text)),
  divider: () => el("hr"),
  markdown: (block) => el("div.text", {}, block.text),
  context: (block) => el("div.context", {}, block.elements.map((each) => (each.text ? text(each) : each.alt_text))),
  actions: (block, surface) => el("div.actions", {}, block.elements.map((each) => control(each, block, surface))),
  section: (block, surface) =>
    el(
      "div.section",
      {},
      el("div.body", {}, block.text && text(block.text), block.fields && el("div.fields", {}, block.fields.map(text))),
      block.accessory && control(block.accessory, block, surface),
    ),
  input,
};

export const drawBlocks = (blocks, surface) =>
  el("div.blocks", {}, blocks.map((block) => (BLOCKS[block.type] ?? undrawn)(block, surface)));
