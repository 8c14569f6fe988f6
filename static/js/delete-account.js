// No lobby socket here: the deletion closes it, and the reload that follows would cut off the reply.
import { decorate } from "./lib/site.js";

decorate();
