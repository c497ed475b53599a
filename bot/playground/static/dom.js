// Strings become text nodes here, and nothing on the page is ever parsed as HTML.
export function el(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const byId = (id) => document.getElementById(id);

// Redraws only the items whose data changed, so that focus, selection and a click under way survive a poll.
export function sync(parent, items, draw) {
  const drawn = new Map([...parent.children].map((node) => [node.drawnFrom, node]));
  const nodes = items.map((item) => {
    const drawnFrom = JSON.stringify(item);
    return drawn.get(drawnFrom) ?? Object.assign(draw(item), { drawnFrom });
  });
  for (const node of drawn.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}
