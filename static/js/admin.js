import { copyFrom } from "./lib/copy.js";
import { guardForms } from "./lib/forms.js";
import { shareTimeZone } from "./lib/time-zone.js";

guardForms();
shareTimeZone();

// The words come with the page, because the admin does not load the site's catalogue.
for (const row of document.querySelectorAll(".link-to-share")) {
  const [link, button] = [row.querySelector("input"), row.querySelector("button")];
  if (!link || !button) continue;
  button.onclick = async () => {
    const outcome = await copyFrom(link, button.dataset.done, button.dataset.failed);
    row.querySelector("[role=status]")?.replaceChildren(outcome);
  };
}
