import "../../page.js";
import { refreshLivePart } from "../../lib/live-part.js";

const REFRESH_MS = 1000;

setInterval(() => document.querySelector("#live-part progress") && refreshLivePart(), REFRESH_MS);
