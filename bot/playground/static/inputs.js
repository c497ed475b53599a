// Block Kit's inputs and menus. Each is a node with `entry()`, which gives what the visitor entered.
import { el } from "./dom.js";
import { plain, textObject } from "./mrkdwn.js";
import { act, me, store } from "./store.js";
import { fromLocal, toLocal } from "./time.js";

const reads = (node, entry = () => node.value) => Object.assign(node, { entry });
const hint = (element) => plain(element.placeholder?.text ?? "");
const typed = (element, type, value = element.initial_value, more = {}) =>
  reads(el("input", { type, value: value ?? "", placeholder: hint(element), ...more }));
const optionsOf = (element) => element.options ?? element.option_groups.flatMap((group) => group.options);
const pair = (option) => [option.value, plain(option.text.text)];
const initials = (element) => [element.initial_option ?? element.initial_options ?? []].flat().map(({ value }) => value);
const named = (entries) => entries.map(({ id, name }) => [id, name]);

function select(element, pairs, initial) {
  const multiple = element.type.startsWith("multi_");
  const options = pairs.map(([value, label]) => el("option", { value, defaultSelected: initial.includes(value) }, label));
  const node = el("select", { multiple }, !multiple && el("option", { value: "" }, hint(element) || "Choose…"), options);
  return reads(node, () => (multiple ? [...node.selectedOptions].map(({ value }) => value) : node.value));
}

function ticks(element, type) {
  const name = crypto.randomUUID();
  const rows = element.options.map(({ value, text, description }) =>
    el("label", {}, el("input", { type, name, value, checked: initials(element).includes(value) }),
      el("span", {}, textObject(text), description && el("small", {}, textObject(description)))),
  );
  const node = el("div.ticks", { role: "group" }, rows);
  const ticked = () => [...node.querySelectorAll(":checked")].map(({ value }) => value);
  return reads(node, () => (type === "radio" ? (ticked()[0] ?? null) : ticked()));
}

function search(element, block) {
  let chosen = element.initial_option ?? null;
  const field = typed(element, "search", chosen && plain(chosen.text.text), { autocomplete: "off" });
  const list = el("div.options", { role: "listbox" });
  const offer = (option) => {
    const onclick = () => {
      chosen = option;
      field.value = plain(option.text.text);
      list.replaceChildren();
    };
    return el("button", { type: "button", role: "option", onclick }, plain(option.text.text));
  };
  const suggest = async (words) => {
    if (words.length < (element.min_query_length ?? 3)) return list.replaceChildren();
    const before = field.value;
    const answer = await act("suggest", { block: block.block_id, typed: words });
    if (answer && field.value === before) list.replaceChildren(...answer.options.map(offer));
  };
  field.onclick = () => suggest(chosen ? "" : field.value);
  field.oninput = () => {
    chosen = null;
    suggest(field.value);
  };
  return reads(el("div", {}, field, list), () => chosen);
}

function moment(element) {
  const { tz } = me();
  const field = typed(element, "datetime-local", element.initial_date_time && toLocal(element.initial_date_time, tz));
  return reads(field, () => (field.value ? fromLocal(field.value, tz) : null));
}

const menu = (element) => select(element, optionsOf(element).map(pair), initials(element));
const users = (element) => select(element, named(store.state.people), [element.initial_user ?? element.initial_users].flat());
const channels = (element) => select(element, named(store.state.channels), [element.initial_channel ?? element.initial_conversation]);

export const INPUTS = {
  plain_text_input: (element) =>
    element.multiline
      ? reads(el("textarea", { rows: 3, value: element.initial_value ?? "", placeholder: hint(element) }))
      : typed(element, "text"),
  number_input: (element) => typed(element, "text", element.initial_value, { inputMode: "decimal" }),
  email_text_input: (element) => typed(element, "email"),
  url_text_input: (element) => typed(element, "url"),
  datepicker: (element) => typed(element, "date", element.initial_date),
  timepicker: (element) => typed(element, "time", element.initial_time),
  datetimepicker: moment,
  static_select: menu,
  multi_static_select: menu,
  overflow: (element) => menu({ ...element, placeholder: { text: "…" } }),
  external_select: search,
  users_select: users,
  multi_users_select: users,
  channels_select: channels,
  conversations_select: channels,
  checkboxes: (element) => ticks(element, "checkbox"),
  radio_buttons: (element) => ticks(element, "radio"),
};
