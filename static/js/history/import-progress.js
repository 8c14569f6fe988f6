import "../page.js";
import { byId } from "../lib/dom.js";
import { asFailure, poll } from "../lib/requests.js";

/** @typedef {{finished: boolean, done: number, total: number, step: string}} Progress */

const bar = /** @type {HTMLProgressElement} */ (byId("import-bar"));
const step = byId("import-step");

/** @param {Progress} progress */
function show(progress) {
  step.textContent = progress.step;
  if (progress.total) Object.assign(bar, { max: progress.total, value: progress.done });
  return progress.finished;
}

/** @param {unknown} failure */
function showFailure(failure) {
  step.textContent = asFailure(failure).message;
}

const address = byId("import-progress").dataset.progressUrl ?? "";
// Once the import has ended, this page's address gives its report.
poll(address, { done: show, onTrouble: showFailure, everyMs: 700 }).then(
  () => location.reload(),
  showFailure,
);
