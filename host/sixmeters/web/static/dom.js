// Pages are described with h() and drawn with render(), which keeps the elements that are already there, and so
// their focus, scroll and typing. Strings only ever become text nodes and attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/** h("button.big", {onclick}, "Text", children...). Empty children are left out. */
export function h(spec, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !rest[0].spec;
  const { key, ...props } = hasProps ? rest.shift() : {};
  const [tag, ...classes] = spec.split(".");
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { spec: `${spec} ${key ?? ""}`, tag: tag || "div", props, children: tidy(rest) };
}

function tidy(children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  return kept.map((child) => (child.spec ? child : { spec: "#text", text: String(child) }));
}

export function render(parent, ...children) {
  const focused = document.activeElement;
  patch(parent, tidy(children));
  if (focused === document.activeElement || focused === document.body) return;
  // A move that was just made may be gone; the keyboard should stay among the moves.
  const next = focused.isConnected ? focused : parent.querySelector("[data-refocus]");
  if (document.activeElement === document.body) next?.focus({ preventScroll: true });
}

function patch(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const spec = drawn.get(node)?.spec;
    spare.has(spec) ? spare.get(spec).push(node) : spare.set(spec, [node]);
  }
  const nodes = wanted.map((each) => spare.get(each.spec)?.shift() ?? create(parent, each));
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  nodes.forEach((node, position) => {
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
    update(node, wanted[position]);
  });
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const isDrawing = tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, now) {
  const before = drawn.get(node);
  drawn.set(node, now);
  if (!now.tag) {
    if (before?.text !== now.text) node.data = now.text;
    return;
  }
  for (const name of Object.keys({ ...before?.props, ...now.props })) {
    if (now.props[name] !== before?.props[name]) set(node, name, now.props[name]);
  }
  patch(node, now.children);
}

function set(node, name, value) {
  if (name.startsWith("on")) node[name] = value;
  else if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** A form's onsubmit. `send` gets its fields, and the form is emptied unless `send` resolves to false. */
export function submit(send) {
  return async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    if ((await send(Object.fromEntries(new FormData(form)))) !== false) form.reset();
  };
}
