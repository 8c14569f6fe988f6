import { reloadAtFirstChapter } from "../learning/studies/first-chapter.js";

reloadAtFirstChapter("?anonymous");
