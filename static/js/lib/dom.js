import { DOUBLE_CLICK_MS } from "./double-click.js";

/**
 * Builds an element. Strings become text nodes, so nothing a user wrote is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | null | false)} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Before version 119, Firefox ignores `role` and the `aria` properties.
    if (/^(role$|aria)/.test(name))
      node.setAttribute(name.replace("aria", "aria-").toLowerCase(), String(value));
    else Object.assign(node, { [name]: value });
  }
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
export function shape(tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new Error(`#${id} is missing`);
  return /** @type {T} */ (node);
}

/** @param {string} id The id of a json_script tag. */
export const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds a node's children only if what they show has changed, which keeps focus and clicks.
 * @param {Element} node
 * @param {unknown} shown
 * @param {() => (Node | string)[]} build
 */
export function redraw(node, shown, build) {
  const key = JSON.stringify(shown);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...build());
}

/** @param {Person} person */
export const avatar = (person) => element("img", { className: "avatar", src: person.avatar, alt: "" });

/** @param {Colour} colour */
export const disc = (colour) => element("i", { className: `disc ${colour}` });

/**
 * A button that ignores clicks at first: it may have appeared under a finger aimed at something else.
 * @param {string} label
 * @param {() => void} onclick
 */
export function guardedButton(label, onclick, primary = false) {
  const className = primary ? "button guarded primary" : "button guarded";
  // Not `disabled`, which could not take the focus.
  const button = element("button", { className, ariaDisabled: "true" }, label);
  button.onclick = () => button.hasAttribute("aria-disabled") || onclick();
  setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_CLICK_MS);
  return button;
}
