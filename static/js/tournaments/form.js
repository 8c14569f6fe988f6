import "../page.js";
import { byId } from "../lib/dom.js";

/** The parts of the form that apply to only some systems. @type {Record<string, string[] | undefined>} */
const ONLY_FOR = {
  rounds: ["swiss"],
  cycles: ["round_robin"],
  minutes: ["arena"],
  break_seconds: ["swiss", "round_robin"],
  manual_rounds: ["swiss", "round_robin"],
  bye_points: ["swiss", "round_robin"],
  swiss: ["swiss"],
  round_robin: ["round_robin"],
  arena: ["arena"],
};

const system = byId("id_system", HTMLSelectElement);

function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-field]")) {
    const systems = ONLY_FOR[part.getAttribute("data-field") ?? ""];
    part.toggleAttribute("hidden", systems !== undefined && !systems.includes(system.value));
  }
}

system.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
