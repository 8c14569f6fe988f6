import { element, guardedButton } from "./dom.js";
import { spendClick } from "./double-click.js";

const content = element("div", { className: "question" });
const dialog = element("dialog", { id: "confirm-dialog" }, content);
dialog.setAttribute("aria-labelledby", "confirm-question");

/**
 * Asks before something that cannot be undone.
 * @param {object} question
 * @param {string} question.text
 * @param {string} [question.detail]
 * @param {string} question.cancel The label of the button that does nothing.
 * @param {{label: string, run: () => void, primary?: boolean}[]} question.answers
 * @returns {() => void} Takes the question away, if it is still open.
 */
export function ask({ text, detail, cancel, answers }) {
  spendClick();
  const buttons = [{ label: cancel, run() {}, primary: false }, ...answers].map(({ label, run, primary }) => {
    const onclick = () => {
      spendClick();
      dialog.close();
      run();
    };
    return guardedButton(label, onclick, primary);
  });
  buttons[buttons.length - 1].id = "confirm-yes";
  const heading = element("h2", { id: "confirm-question" }, text);
  content.replaceChildren(
    heading,
    ...(detail ? [element("p", {}, detail)] : []),
    element(
      "div",
      { className: buttons.length > 2 ? "dialog-buttons stacked" : "dialog-buttons" },
      ...buttons,
    ),
  );
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  return () => heading.isConnected && dialog.close();
}
