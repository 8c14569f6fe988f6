/** @typedef {{x: number, y: number}} Place A point in the drawing: y runs down from the top. */

/**
 * @param {string} point
 * @param {number} size
 * @returns {Place}
 */
export const placeOf = (point, size) => ({ x: point.charCodeAt(0) - 97, y: size - Number(point.slice(1)) });

/**
 * @param {Place} place
 * @param {number} size
 */
export const pointAt = ({ x, y }, size) => `${columnName(x)}${size - y}`;

/**
 * @param {string} text
 * @param {number} size
 */
export function isPoint(text, size) {
  if (!/^[a-z][1-9]\d?$/.test(text)) return false;
  const { x, y } = placeOf(text, size);
  return x < size && y >= 0;
}

/** @param {number} x */
export const columnName = (x) => String.fromCharCode(97 + x);

/**
 * @param {number} ply How many moves came before.
 * @returns {Colour}
 */
export const colourOfPly = (ply) => (ply % 2 ? "white" : "black");

/** @param {number} size */
export function starPlaces(size) {
  const near = size < 13 ? 2 : 3;
  const far = size - 1 - near;
  const middle = (size - 1) / 2;
  const lines = size === 19 ? [near, middle, far] : [near, far];
  const stars = lines.flatMap((x) => lines.map((y) => ({ x, y })));
  return size % 2 && size !== 19 ? [...stars, { x: middle, y: middle }] : stars;
}
