import { el } from "./dom.js";

/**
 * Copies a text, and says so on the button that was pressed.
 * @param {HTMLButtonElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
    return offer(text);
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "✓ Copied";
  setTimeout(() => (button.textContent = label), 1500);
}

/** @param {string} text */
function offer(text) {
  const box = el("textarea", { value: text, readOnly: true, rows: 12, ariaLabel: "The text to copy" });
  const close = el("button", { type: "button" }, "Close");
  const dialog = el("dialog", { onclose: () => dialog.remove() }, el("p", {}, "This browser lets only you copy. The text is selected."), box, close);
  close.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}
