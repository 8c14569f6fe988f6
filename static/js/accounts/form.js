// No lobby socket here: these forms end the session, which closes it, and the reload that follows
// would cut off the reply.
import { decorate } from "../lib/site.js";

decorate();
