// Slack's rich text, drawn as nodes. Its text is never parsed.
import { el } from "./dom.js";
import { emoji, link, resolve } from "./mrkdwn.js";

const CONTAINERS = { rich_text_section: "div", rich_text_quote: "blockquote", rich_text_preformatted: "pre" };
const STYLES = { bold: "strong", italic: "em", strike: "s", code: "code" };
const ELEMENTS = {
  text: ({ text }) => text,
  link: ({ url, text }) => link("a", url, text ?? url),
  user: ({ user_id }) => resolve(`@${user_id}`),
  channel: ({ channel_id }) => resolve(`#${channel_id}`),
  emoji: ({ name }) => emoji(`:${name}:`),
};

const inline = (element) =>
  Object.keys(STYLES)
    .filter((style) => element.style?.[style])
    .reduce((node, style) => el(STYLES[style], {}, node), ELEMENTS[element.type](element));

export const richText = (block) =>
  el("div.text", {}, block.elements.map(({ type, elements }) => el(CONTAINERS[type], {}, elements.map(inline))));
