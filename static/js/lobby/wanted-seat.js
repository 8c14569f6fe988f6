// Word for a table's page, left by the page before it, of the seat that the user has asked for.

import { recall, remember } from "../lib/storage.js";

/**
 * @param {string} table
 * @param {Colour} colour
 * @param {boolean} [agreed] The user has already agreed to give up any other seat.
 */
export const wantSeat = (table, colour, agreed = false) =>
  remember("wanted-seat", `${table} ${colour} ${agreed}`);

/** @param {string} table */
export function takeWantedSeat(table) {
  const [wanted, colour, agreed] = recall("wanted-seat")?.split(" ") ?? [];
  if (wanted !== table) return null;
  remember("wanted-seat", "");
  return { colour: /** @type {Colour} */ (colour), agreed: agreed === "true" };
}
