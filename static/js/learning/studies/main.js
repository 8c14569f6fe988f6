import { BoardInput } from "../../board/input.js";
import { MoveList } from "../../board/move-list.js";
import { colourOfPly } from "../../board/points.js";
import { BoardView } from "../../board/view.js";
import { offerEmbedCode } from "../../embeds/code.js";
import { showAddress } from "../../lib/address.js";
import { byId, element, embedded, redraw } from "../../lib/dom.js";
import { asFailure, send } from "../../lib/requests.js";
import { decorate } from "../../lib/site.js";
import { connect } from "../../lib/socket.js";
import { preference } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { joinLobby } from "../../lobby/connection.js";
import { EnginePanel } from "../engine-panel.js";
import { Editing } from "./editing.js";
import { Exercise } from "./exercise.js";
import { pictureOf } from "./picture.js";
import { showMoves, showTaskAndComment } from "./place.js";
import { Presenting } from "./presenting.js";
import { Walk } from "./walk.js";

/** @typedef {{id: string, name: string, version: number, size: number, start: number, exercise: boolean, solved: boolean}} Chapter */

/** @type {{may_edit: boolean, chapters: Chapter[]}} */
let contents = embedded("contents");
let version = -1;
/** An editor is trying an exercise as a pupil would. */
let previewing = false;
/** The server numbers each new move, so quick taps wait their turn. @type {Promise<unknown>} */
let steps = Promise.resolve();

const study = location.pathname.split("/")[2];
const [first, firstNode] = placeInAddress();
const select = byId("chapter", HTMLSelectElement);
const board = new BoardView(byId("board"), first.size);
const input = new BoardInput(board, (point) => inTurn(() => tap(point)));
const numbers = preference("numbers", false, drawBoard);
const walk = new Walk(render);
const list = new MoveList(() => {
  if (list.shown !== walk.depth) goTo(walk.chapter, walk.trail[list.shown - 1]?.node ?? 0);
});
const engine = new EnginePanel(drawBoard, null);
/** The position that the engine was last given. */
let analysed = "";
const exercise = new Exercise(walk);
const editing = contents.may_edit ? new Editing(walk, inTurn, render) : null;
const presenting = new Presenting(walk, (view) => {
  walk.blind = isBlind(view.chapter);
  walk.show(view);
});

/** @returns {[Chapter, number]} */
function placeInAddress() {
  const [id, node] = location.hash.slice(1).split("/");
  const named = chapterOf(id);
  const homework = contents.chapters.find(({ id, solved }) => isBlind(id) && !solved);
  const chapter = named ?? homework ?? contents.chapters[0];
  return [chapter, named && node && !isBlind(id) ? Number(node) || 0 : chapter.start];
}

/** @param {string} id */
function chapterOf(id) {
  return contents.chapters.find((chapter) => chapter.id === id);
}

/** @param {string} id */
function isExercise(id) {
  return Boolean(chapterOf(id)?.exercise);
}

/** @param {string} id */
function isBlind(id) {
  return isExercise(id) && (previewing || !contents.may_edit);
}

/** @param {() => unknown} step */
function inTurn(step) {
  steps = steps.then(step);
}

/**
 * By the reader's own choice.
 * @param {string} chapter
 * @param {number} node
 */
function goTo(chapter, node) {
  presenting.following = false;
  walk.blind = isBlind(chapter);
  return walk.open(chapter, node);
}

/** @param {string} id */
function begin(id) {
  walk.forget();
  exercise.restart();
  return goTo(id, isBlind(id) ? 0 : (chapterOf(id)?.start ?? 0));
}

/** @param {string} point */
async function tap(point) {
  presenting.following = false;
  if (walk.blind) return exercise.attempt(point);
  if (!walk.view) await walk.reread();
  if (editing && editing.tool !== "move") return editing.mark(point);
  const { view } = walk;
  const known = view?.next.find(({ move }) => move === point);
  if (known) return goTo(walk.chapter, known.node);
  for (const twin of editing ? [] : (view?.twins ?? [])) {
    const there = twin.next.find(({ move }) => move === point);
    if (there) return goTo(twin.chapter, there.node);
  }
  return editing
    ? editing.add(point)
    : toast(gettext("The study has no such move. Analyse lets you try your own."));
}

function render() {
  const { view, blind } = walk;
  showAddress(`#${walk.chapter}/${walk.node}`);
  showChapters();
  if (!showMoves(walk, list, board.size)) return;
  showEngine();
  drawBoard();
  showChoices(view && !blind ? view : null);
  showTaskAndComment(walk, exercise);
  byId("next-chapter").hidden = !(exercise.outcome?.solved && contents.chapters[select.selectedIndex + 1]);
  if (editing) {
    // An editor has the comment in a field.
    if (!blind) byId("comment").hidden = true;
    byId("editing").hidden = blind;
    byId("preview").hidden = !isExercise(walk.chapter);
    byId("preview").setAttribute("aria-pressed", String(previewing));
    editing.show(isExercise(walk.chapter));
  }
  presenting.show();
  showLinks();
}

function showEngine() {
  const { view, blind, chapter, node } = walk;
  byId("engine").hidden = blind;
  const key = JSON.stringify([chapter, node, view?.rule, blind]);
  if (key === analysed) return;
  analysed = key;
  const moves = blind ? null : view?.position;
  const problem =
    view?.rule === "" ? gettext("The engine needs a rule set, which this chapter does not state.") : "";
  engine.setPosition(
    view && moves ? { rule: view.rule, size: view.size, moves, over: false, winner: null } : null,
    problem,
  );
}

function drawBoard() {
  const { blind } = walk;
  const picture = pictureOf(walk, exercise);
  const { moves } = picture;
  board.draw({ ...picture, numbers: numbers.checked, ...engine.picture });
  // A mark may go on a stone.
  const marking = !blind && editing !== null && editing.tool !== "move";
  input.allow(blind && !exercise.takesMove ? null : colourOfPly(moves.length), marking ? [] : moves);
}

/** @param {NodeView | null} view */
function showChoices(view) {
  /** @type {(text: string, chapter: string, node: number) => HTMLElement} */
  const button = (text, chapter, node) =>
    element("button", { className: "button small", onclick: () => goTo(chapter, node) }, text);
  redraw(byId("next-moves"), [view?.chapter, view?.next, view?.labels], () =>
    (view?.next ?? []).map(({ move, node }) => {
      const name = move === "pass" ? gettext("pass") : move;
      return button([name, view?.labels[move]].filter(Boolean).join(" · "), walk.chapter, node);
    }),
  );
  redraw(byId("twins"), view?.twins, () =>
    (view?.twins ?? []).map(({ chapter, node, turned, comment }) => {
      const how = turned
        ? gettext("The same position, turned or mirrored")
        : gettext("The same position, elsewhere in the study");
      const where = chapter === walk.chapter ? "" : ` (${chapterOf(chapter)?.name ?? ""})`;
      const words = element("span", { className: "hint" }, how + where, element("bdi", {}, comment));
      return element("li", {}, words, button(gettext("Go there"), chapter, node));
    }),
  );
}

function showChapters() {
  redraw(
    select,
    contents.chapters.map(({ id, name, solved }) => [id, name, solved, isExercise(id)]),
    () =>
      contents.chapters.map(
        ({ id, name, solved }) =>
          new Option(
            [solved && "✓", name, isExercise(id) && `(${gettext("Exercise")})`].filter(Boolean).join(" "),
            id,
          ),
      ),
  );
  select.value = walk.chapter;
}

function showLinks() {
  const { view, latest, chapter, node, blind } = walk;
  const moves = [...(latest?.setup ?? []), ...walk.moves];
  /** @param {number} side */
  const stones = (side) => moves.filter((move, ply) => ply % 2 === side && move !== "pass").join("");
  const board = { rule: latest?.rule ?? "", size: String(latest?.size) };
  const setUp = { ...board, black: stones(0), white: stones(1), turn: colourOfPly(moves.length) };
  const links = {
    // The editor asks for a rule set, or says why the position cannot be analysed.
    "to-analysis": view?.position
      ? `/analysis/?${new URLSearchParams({ ...board, moves: view.position.join("") })}`
      : `/editor/?${new URLSearchParams(setUp)}`,
    "copy-branch": `/studies/new/?study=${study}&branch=${study}.${chapter}.${node}`,
    "chapter-settings": `chapters/${chapter}/`,
    "chapter-sgf": `export.sgf?chapter=${chapter}`,
    "chapter-lib": `export.lib?chapter=${chapter}`,
  };
  for (const [id, href] of Object.entries(links)) document.getElementById(id)?.setAttribute("href", href);
  for (const id of ["to-analysis", "copy-branch"]) byId(id).hidden = blind;
}

async function catchUp() {
  const latest = await send(`${location.pathname}contents/`).catch(asFailure);
  if (!latest.chapters) {
    // So that the same version, which a new connection is told, is read again.
    version = -1;
    return;
  }
  if (latest.may_edit !== contents.may_edit || !latest.chapters.length) return location.reload();
  contents = latest;
  editing?.retryLostComments();
  const chapter = chapterOf(walk.chapter);
  if (!chapter || walk.blind !== isBlind(chapter.id)) return begin((chapter ?? contents.chapters[0]).id);
  if (chapter.version > (walk.latest?.version ?? -1) && !(walk.blind && walk.node)) await walk.reread();
  render();
}

decorate();
joinLobby();
offerEmbedCode();
select.onchange = () => begin(select.value);
byId("start-again").onclick = () => begin(walk.chapter);
byId("next-chapter").onclick = () => {
  begin(contents.chapters[select.selectedIndex + 1].id);
  catchUp();
};
document.getElementById("preview")?.addEventListener("click", () => {
  previewing = !previewing;
  begin(walk.chapter);
});
addEventListener("hashchange", () => {
  const [chapter, node] = placeInAddress();
  goTo(chapter.id, node);
});
connect(`/ws/studies/${study}/`, {
  onMessage(message) {
    if (message.type !== "study" || message.version < version) return;
    if (message.version > version) catchUp();
    version = message.version;
    presenting.take(message);
    render();
  },
});
walk.blind = isBlind(first.id);
walk.open(first.id, firstNode);
