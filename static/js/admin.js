import { guardForms } from "./lib/forms.js";
import { shareTimeZone } from "./lib/time-zone.js";

guardForms();
shareTimeZone();
