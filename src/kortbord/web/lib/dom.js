// A small virtual DOM. Elements are patched in place, so focus, drags and animations outlive a redraw.

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its classes, such as `button.primary`
 * @param {...(Props | Child)} content the props, if it has any, and then the children
 * @returns {VNode}
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const props = isProps(content[0]) ? /** @type {Props} */ (content.shift()) : {};
  const names = [...classes, props.class].filter(Boolean).join(" ");
  const children = flatten(/** @type {Child[]} */ (content));
  return { tag: tag || "div", props: { ...props, class: names || null }, children };
}

/** @param {any} value */
const isProps = (value) => value?.constructor === Object && !("tag" in value);

/**
 * @param {Child} child
 * @returns {(VNode | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child == null || child === false || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * Makes the children of `parent` look like `content`.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  const wanted = flatten(content);
  const unused = new Set(parent.childNodes);
  const nodes = wanted.map((child) => {
    for (const node of unused) {
      if (!matches(node, child)) continue;
      unused.delete(node);
      return node;
    }
    return create(child, parent);
  });
  for (const node of unused) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    update(node, wanted[index]);
  });
}

/**
 * @param {Node} node
 * @param {VNode | string} child
 */
function matches(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = drawn.get(node);
  return old?.tag === child.tag && identity(old) === identity(child);
}

/** @param {VNode} node */
const identity = ({ props }) => props.key ?? props.class?.split(" ")[0];

/**
 * @param {VNode | string} child
 * @param {Element} parent
 */
function create(child, parent) {
  if (typeof child === "string") return new Text();
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {any} node
 * @param {VNode | string} child
 */
function update(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return;
  }
  const old = drawn.get(node)?.props ?? {};
  drawn.set(node, child);
  patch(node, child.children);
  for (const name in { ...old, ...child.props }) {
    const value = child.props[name];
    // A refused change must spring back, but text that is being typed must stay.
    const isChoice = name === "checked" || (name === "value" && node.type !== "text");
    if (value !== old[name] || isChoice) setProp(node, name, value, old[name]);
  }
}

/**
 * @param {any} node
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProp(node, name, value, old) {
  if (name === "key") return;
  if (name === "style") {
    // The content security policy forbids style attributes, but allows this.
    for (const property in { ...old, ...value }) node.style.setProperty(property, value?.[property] ?? "");
  } else if (name.startsWith("on")) {
    // A handler that happened to return false would cancel the event.
    node[name] = value && ((/** @type {Event} */ event) => void value(event));
  } else if (name === "value" || name === "checked") {
    if (node[name] !== value || node.tagName === "OPTION") node[name] = value ?? null;
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
