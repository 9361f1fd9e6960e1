// Making elements. Every string goes in as text, never as markup.

/** A control or a container of index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function svg(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.textContent = text;
  return made;
}

/** Checks the radio button of this value, if `group` has one. @param {string} group @param {string} value */
export function choose(group, value) {
  for (const input of byId(group).querySelectorAll("input"))
    input.checked ||= input.value === value;
}

/** The values that are checked. @param {string} group */
export const chosen = (group) =>
  [...byId(group).querySelectorAll("input")].filter((it) => it.checked).map((it) => it.value);

/**
 * Sets only the properties that differ. A write makes the browser lay a large grid out again, and a
 * screen reader repeat a live region.
 * @template {Element} Target
 * @param {Target} target
 * @param {Partial<Target>} properties
 */
export function patch(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
}
