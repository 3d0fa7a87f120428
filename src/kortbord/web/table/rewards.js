// What a game has earned: new stickers, and the way on to the next animal.

import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { t, tn } from "../lib/language.js";
import { animalName, ANIMALS, nextAnimal } from "../people/animals.js";
import { animalFace } from "../people/pickers.js";
import { sticker } from "../progress/stickers.js";
import { ownPlayers, ownSeats } from "./derived.js";
import { playerAt } from "./names.js";

/** @type {(page: TablePage, table: Table) => Child} */
export function newStickers(page, { result_id: result }) {
  const players = ownPlayers(page.state).flatMap(({ id }) => playerAt(page, id) ?? []);
  const fetchRecords = () => Promise.all(players.map(({ id }) => call("GET", `/players/${id}/record`)));
  /** @type {PlayerRecord[]} */
  const records = page.lookUp("records", result, fetchRecords) ?? [];
  const earned = records.flatMap(({ stickers }) =>
    Object.keys(stickers).filter((id) => stickers[id] === result),
  );
  const heading = tn("A new sticker!", "{n} new stickers!", earned.length);
  const pictures = earned.map((id) => sticker(id));
  return earned.length > 0 && h(".new-stickers", { role: "status" }, h("b", heading), pictures);
}

/**
 * For one player who has beaten the animals at the table.
 * @param {TablePage} page
 */
export function nextAnimalButton({ state, command }) {
  const { table, result } = state;
  const [seat] = ownSeats(state);
  const others = table.seats.filter((_, number) => number !== seat);
  const winners = (table.settings.match ? table.sheet.winners : result?.winners) ?? [];
  if (!state.you?.host || !winners.includes(seat) || others.some(({ bot }) => !bot)) return null;
  const beaten = ANIMALS.filter((animal) => others.some(({ bot }) => bot === animal)).at(-1);
  const bot = beaten && nextAnimal(beaten);
  if (!bot) return null;
  const onclick = () => command("POST", "/next", { game_number: table.game_number, onward: true });
  const label = t("Next: {name}", { name: animalName(bot) });
  return h("button.again.onward.primary", { onclick }, animalFace(bot, "happy"), label);
}
