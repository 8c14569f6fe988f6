import "../page.js";
import { refreshLivePart } from "../lib/live-part.js";

const REFRESH_MS = 10_000;

setInterval(refreshLivePart, REFRESH_MS);
document.addEventListener("visibilitychange", refreshLivePart);
