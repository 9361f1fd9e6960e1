// Decides whether a key is for the control that has the focus, or for the view.

/** @param {KeyboardEvent} event */
export function isForControl({ key, target }) {
  const users = ["select", "textarea"];
  if (key === " ") users.push("button", "input", "summary");
  if (key.startsWith("Arrow")) users.push("[type=radio]");
  return target instanceof Element && target.matches(users.join());
}

/** A control that was used by pointer hands the focus to the view's element with `data-keys`. */
export function returnKeysAfterClicks() {
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", () => (isPointing = false), true);
  for (const [type, controls] of [
    ["click", "button, input"],
    ["change", "select, input"],
  ]) {
    addEventListener(type, ({ target }) => {
      if (!isPointing || !(target instanceof Element && target.matches(controls))) return;
      // It may have sent the focus to a text on purpose.
      if (document.activeElement instanceof HTMLTextAreaElement) return;
      const home = document.querySelector("main > :not([hidden]) [data-keys]");
      if (home instanceof HTMLElement) home.focus({ preventScroll: true });
    });
  }
}
