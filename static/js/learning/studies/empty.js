import "../../page.js";
import { reloadAtFirstChapter } from "./first-chapter.js";

reloadAtFirstChapter();
