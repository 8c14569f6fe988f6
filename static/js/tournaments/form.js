import "../page.js";
import { byId } from "../lib/dom.js";

/** The parts of the form that apply to only some systems. @type {Record<string, string[] | undefined>} */
const ONLY_FOR = {
  rounds: ["swiss"],
  cycles: ["round_robin"],
  days: ["round_robin"],
  minutes: ["arena"],
  break_seconds: ["swiss", "round_robin"],
  manual_rounds: ["swiss", "round_robin"],
  bye_points: ["swiss", "round_robin"],
  swiss: ["swiss"],
  round_robin: ["round_robin"],
  arena: ["arena"],
};

const ONLY_IF_LIVE = ["clock_minutes", "increment", "per_move", "break_seconds", "manual_rounds"];

const days = byId("id_days", HTMLSelectElement);
const system = byId("id_system", HTMLSelectElement);

function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-field]")) {
    const name = part.getAttribute("data-field") ?? "";
    const slow = system.value === "round_robin" && days.value !== "";
    const applies = ONLY_FOR[name]?.includes(system.value) ?? true;
    part.toggleAttribute("hidden", !applies || (slow && ONLY_IF_LIVE.includes(name)));
  }
}

for (const select of [system, days]) select.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
