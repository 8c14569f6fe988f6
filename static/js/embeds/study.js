import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { BoardView } from "../board/view.js";
import { Exercise } from "../learning/studies/exercise.js";
import { pictureOf } from "../learning/studies/picture.js";
import { showMoves, showTaskAndComment } from "../learning/studies/place.js";
import { Walk } from "../learning/studies/walk.js";
import { showAddress } from "../lib/address.js";
import { byId, embedded, redraw } from "../lib/dom.js";
import { asFailure, send } from "../lib/requests.js";
import { connect } from "../lib/socket.js";
import { toast } from "../lib/toast.js";

/** @type {import("../learning/studies/main.js").Chapter[]} */
let chapters = embedded("contents").chapters;
let version = -1;

const host = byId("board");
const [namedChapter, namedNode] = location.hash.slice(1).split("/");
const first = chapterOf(namedChapter) ?? chapters[0];
const select = byId("chapter", HTMLSelectElement);
const board = new BoardView(host, first.size);
const input = new BoardInput(board, tap);
const walk = new Walk(render);
const exercise = new Exercise(walk);
const list = new MoveList(() => {
  if (list.shown !== walk.depth) goTo(walk.chapter, walk.trail[list.shown - 1]?.node ?? 0);
});

/** @param {string} id */
function chapterOf(id) {
  return chapters.find((chapter) => chapter.id === id);
}

/**
 * @param {string} chapter
 * @param {number} node
 */
function goTo(chapter, node) {
  walk.blind = Boolean(chapterOf(chapter)?.exercise);
  return walk.open(chapter, node);
}

/** @param {string} id */
function begin(id) {
  walk.forget();
  exercise.restart();
  return goTo(id, chapterOf(id)?.start ?? 0);
}

/** @param {string} point */
async function tap(point) {
  if (walk.blind) return exercise.attempt(point);
  if (!walk.view) await walk.reread();
  const { view } = walk;
  if (!view) return;
  for (const { chapter, next } of [view, ...view.twins]) {
    const known = next.find(({ move }) => move === point);
    if (known) return goTo(chapter, known.node);
  }
  toast(gettext("The study has no such move."));
}

function render() {
  showAddress(`#${walk.chapter}/${walk.node}`);
  byId("full-page", HTMLAnchorElement).hash = location.hash;
  showChapters();
  if (!showMoves(walk, list, board.size)) return;
  const picture = pictureOf(walk, exercise);
  board.draw(picture);
  input.allow(walk.blind && !exercise.takesMove ? null : colourOfPly(picture.moves.length), picture.moves);
  showTaskAndComment(walk, exercise);
}

function showChapters() {
  const options = chapters.map(({ id, name, exercise }) => [
    exercise ? `${name} (${gettext("Exercise")})` : name,
    id,
  ]);
  redraw(select, options, () => options.map(([text, id]) => new Option(text, id)));
  select.value = walk.chapter;
}

async function catchUp() {
  const latest = await send(`${location.pathname}contents/`).catch(asFailure);
  if (!latest.chapters) {
    // So that the same version, which a new connection is told, is read again.
    version = -1;
    return;
  }
  if (!latest.chapters.length) return location.reload();
  chapters = latest.chapters;
  const chapter = chapterOf(walk.chapter);
  if (!chapter || walk.blind !== chapter.exercise) return begin((chapter ?? chapters[0]).id);
  if (chapter.version > (walk.latest?.version ?? -1) && !(walk.blind && walk.node)) await walk.reread();
  render();
}

select.onchange = () => begin(select.value);
byId("start-again").onclick = () => begin(walk.chapter);
// The server closes this if the study turns private, and the page then loads again and says so.
connect(`/ws/studies/${host.dataset.study}/?anonymous`, {
  onMessage(message) {
    if (message.type !== "study" || message.version <= version) return;
    version = message.version;
    catchUp();
  },
});
goTo(
  first.id,
  first.id === namedChapter && namedNode && !first.exercise ? Number(namedNode) || 0 : first.start,
);
