/**
 * The reader's place, with its marks and next moves.
 * @param {import("./walk.js").Walk} walk
 * @param {import("./exercise.js").Exercise} exercise
 * @returns {import("../../board/view.js").Picture}
 */
export function pictureOf(walk, exercise) {
  const { view, blind, latest } = walk;
  const [moves, setUp] = [[...(latest?.setup ?? []), ...walk.moves], latest?.setup.length];
  const own = (view?.next ?? []).map(({ move }, at) => ({ point: move, kind: at ? "other" : "main" }));
  const elsewhere = (view?.twins ?? []).flatMap((twin) => twin.next);
  const borrowed = elsewhere.filter(({ move }) => !own.some(({ point }) => point === move));
  const next = [...own, ...borrowed.map(({ move }) => ({ point: move, kind: "twin" }))];
  const labels = {
    ...Object.fromEntries(borrowed.filter((s) => s.label).map((s) => [s.move, s.label])),
    ...view?.labels,
  };
  for (const { point } of blind ? next : []) delete labels[point];
  const wrong = blind && exercise.outcome?.right === false ? exercise.outcome.move : undefined;
  return {
    moves,
    setUp,
    labels,
    marks: view?.marks,
    next: blind ? [] : next.filter(({ point }) => point !== "pass"),
    forbidden: view?.forbidden,
    winningLine: view?.winning_line,
    tried: wrong,
  };
}
