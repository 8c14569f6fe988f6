// The click in the mail is the only one needed. A program that merely fetches the link stops nothing.
import { decorate } from "../lib/site.js";

decorate();
document.forms.namedItem("unsubscribe")?.submit();
