import { decorate, stayOnline } from "./lib/site.js";

decorate();
stayOnline();
