// The pieces that pages are made of. A form control without an `onchange` only shows its value.

import { hrefOf, navigate } from "./address.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./language.js";

/** @typedef {[value: any, label: string][]} Choices */

/**
 * @param {Choices} choices
 * @param {unknown} value
 * @param {((value: any) => unknown) | null} onchange
 * @param {Props} [more]
 */
export function select(choices, value, onchange, more) {
  return h(
    "select",
    {
      value: String(value),
      disabled: !onchange,
      onchange: (/** @type {any} */ event) => onchange?.(choices[event.target.selectedIndex][0]),
      ...more,
    },
    choices.map(([choice, label]) => h("option", { value: String(choice) }, label)),
  );
}

/**
 * @param {string} label
 * @param {Choices} choices
 * @param {unknown} value
 * @param {((value: any) => unknown) | null} onchange
 */
export const choice = (label, choices, value, onchange) =>
  h("label.field", h("span", label), select(choices, value, onchange));

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {((checked: boolean) => unknown) | null} onchange
 * @param {string} [note]
 */
export function toggle(label, checked, onchange, note) {
  return h(
    "label.field.toggle",
    h("span", label, note && h("small", note)),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked,
      disabled: !onchange,
      onchange: (/** @type {any} */ event) => onchange?.(event.target.checked),
    }),
  );
}

/**
 * A form with one line of text.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} onsubmit
 * @param {Props} [input]
 */
export function textForm(label, action, onsubmit, input, look = "primary") {
  const submit = (/** @type {any} */ event) => {
    event.preventDefault();
    onsubmit(event.target.elements[0].value.trim());
  };
  return h(
    "form.text-form",
    { onsubmit: submit },
    h("label", h("span", label), h("input", { type: "text", autocomplete: "off", ...input })),
    h("button", { class: look }, action),
  );
}

/**
 * A link to one of the app's own pages.
 * @param {string} selector
 * @param {string} path
 * @param {...Child} content
 */
export function pageLink(selector, path, ...content) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    navigate(path);
  };
  return h(selector, { key: path, href: hrefOf(path), onclick }, content);
}

export const homeButton = () => iconButton("home", t("To the start page"), () => navigate("/"));

export const goBack = () => (history.length > 1 ? history.back() : navigate("/"));

/** The way out of a page that can be reached from several others. */
export const backButton = () => iconButton("back", t("Back"), goBack);

/** @param {string} why the page cannot be shown */
export const deadEnd = (why) =>
  h(
    "main.dead-end.panel",
    h("h1", why),
    h("button.primary", { onclick: () => navigate("/") }, t("To the start page")),
  );

/** @type {(title: Child, note: Child) => VNode} */
export const titled = (title, note) => h("span", h("b", title), h("small", note));

/** @type {(summary: string, ...content: Child[]) => VNode} */
export const fold = (summary, ...content) => h("details.fold", h("summary", summary), content);

/**
 * A few choices side by side, of which one is on.
 * @param {string} label
 * @param {[value: any, label: Child][]} choices
 * @param {unknown} value
 * @param {((value: any) => unknown) | null} onchange
 */
export function segments(label, choices, value, onchange) {
  const radio = (/** @type {unknown} */ one) =>
    h("input", {
      type: "radio",
      name: label,
      checked: one === value,
      disabled: !onchange,
      onchange: () => onchange?.(one),
    });
  return h(
    ".segments",
    { key: label, role: "radiogroup", "aria-label": label },
    choices.map(([one, text]) => h("label", radio(one), h("span", text))),
  );
}
