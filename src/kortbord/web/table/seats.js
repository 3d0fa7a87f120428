// All that can be done with one seat, in the lobby and in play.

import { seatNote } from "../board/seat.js";
import { navigate } from "../lib/address.js";
import { titled } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { factLine, say, t } from "../lib/language.js";
import { ask, closeSheet, openSheet } from "../lib/screen.js";
import { animalPicker } from "../people/pickers.js";
import { openProfile } from "../people/profile.js";
import { ownPlayers, ownSeats, peopleAt } from "./derived.js";
import { absentPlayers, isFree, setPlaysHere, sitDown } from "./joining.js";
import { linkField, qrCode } from "./links.js";
import { playerAt, seatsOf } from "./names.js";

/** @param {Seat} seat */
const kindOf = (seat) => (seat.bot ? `bot:${seat.bot}` : "human");

/** @param {Table} table */
export const largerCount = ({ seats, description }) =>
  description.seat_counts.find((count) => count > seats.length);

/** @param {Table} table */
const smallerCount = ({ seats, description }) =>
  description.seat_counts.filter((count) => count < seats.length).pop();

/** @param {Table} table */
export function withSeatAdded(table) {
  const kinds = table.seats.map(kindOf);
  const length = largerCount(table);
  return length ? { seats: Array.from({ length }, (_, at) => kinds[at] ?? "human") } : null;
}

/** @param {Table} table */
export function withoutFreeSeats({ seats, description }) {
  const taken = seats.filter((seat) => !isFree(seat));
  const isPossible = taken.length < seats.length && description.seat_counts.includes(taken.length);
  return isPossible ? { seats: taken.map(kindOf) } : null;
}

/** @type {(table: Table, number: number) => Props | null} */
function withSeatRemoved(table, number) {
  const count = smallerCount(table);
  if (!count) return null;
  if (count === table.seats.length - 1) return { remove_seat: number };
  // The game cannot be played by one fewer, so the last seats without people go too.
  const empty = [...table.seats.keys()].filter((at) => at !== number && !table.seats[at].people.length);
  const gone = [number, ...empty.reverse()].slice(0, table.seats.length - count);
  return { seats: table.seats.filter((_, at) => !gone.includes(at)).map(kindOf) };
}

/** @type {(page: TablePage, seat: number, isOn: boolean) => unknown} */
export const standIn = (page, seat, isOn) =>
  page.command("POST", `/seats/${seat}/stand-in`, { bot: isOn ? "normal" : null });

/** @param {TablePage} page */
export function takeOverButton({ state: { table, you }, command }) {
  const host = peopleAt(table).find(({ id }) => id === table.host);
  if (!you || you.host || table.by_message || (host && !host.away)) return null;
  return h("button.plain", { key: "host", onclick: () => command("POST", "/host") }, t("Take over as host"));
}

/** @type {(state: TableState, number: number) => string} */
const seatName = (state, number) =>
  isFree(state.table.seats[number]) ? t("Free seat") : say(seatsOf(state)[number].name);

/** @type {(state: TableState, number: number) => VNode} */
export function seatLabel(state, number) {
  const { table, game } = state;
  const seat = table.seats[number];
  const notes = factLine(
    seat.people.some(({ id }) => id === table.host) && t("host"),
    table.phase === "lobby" && table.next_first === number && t("starts"),
    seatNote(seat),
    game.about.team?.(table, number),
  );
  return titled(seatName(state, number), notes);
}

/** @type {(label: string, act: () => unknown) => VNode} */
function action(label, act) {
  const onclick = () => {
    closeSheet();
    act();
  };
  return h("button.plain", { key: label, onclick }, label);
}

/** @type {(page: TablePage, number: number) => Child} */
function seatActions(page, number) {
  const { table, you } = page.state;
  const seat = table.seats[number];
  const isOwn = ownSeats(page.state).includes(number);
  const mayLend = table.phase === "playing" && (isOwn || (you?.host && seat.away));
  return [
    isFree(seat) &&
      action(you ? t("Another player on this device") : t("Sit down"), () => sitDown(page, { seat: number })),
    seat.stand_in
      ? (isOwn || you?.host) && action(t("Take the bot out"), () => standIn(page, number, false))
      : mayLend && action(t("Let a bot play"), () => standIn(page, number, true)),
    table.phase === "lobby" && you?.host && arrangeActions(page, number),
    seat.people.map((person) => playerActions(page, person, number)),
    absentPlayers(page, seat),
  ];
}

/**
 * Opens the seat's sheet, or is null where this device can do nothing with the seat.
 * @type {(page: TablePage, number: number) => (() => void) | null}
 */
export function seatOpener(page, number) {
  if (page.isScreen || !h("div", seatActions(page, number)).children.length) return null;
  return () =>
    openSheet(() => {
      const isThere = number < page.state.table.seats.length;
      return {
        title: isThere ? seatName(page.state, number) : t("The seat is gone"),
        body: isThere && seatActions(page, number),
      };
    });
}

/** @type {(page: TablePage, number: number) => Child} */
function arrangeActions({ state, arrange }, number) {
  const { table } = state;
  const seat = table.seats[number];
  const fill = (/** @type {string} */ kind) =>
    arrange(({ seats }) => ({ seats: seats.map((old, at) => (at === number ? kind : kindOf(old))) }));
  const choose = (/** @type {string} */ animal) => {
    // The arrow keys choose each animal that they pass.
    if (!document.activeElement?.matches(":focus-visible")) closeSheet();
    fill(`bot:${animal}`);
  };
  const animals = () => ({
    title: t("Choose an animal"),
    body: animalPicker(state.table.seats[number]?.bot, choose),
  });
  const isEmpty = !seat.people.length;
  return [
    isEmpty && action(t("Choose an animal"), () => openSheet(animals)),
    seat.bot && action(t("Free the seat for a person"), () => fill("human")),
    table.next_first !== number && action(t("Let this seat start"), () => arrange(() => ({ first: number }))),
    number > 0 && action(t("Move one place earlier"), () => arrange(() => ({ swap: [number - 1, number] }))),
    isEmpty &&
      smallerCount(table) &&
      action(t("Remove the seat"), () => arrange((now) => withSeatRemoved(now, number))),
  ];
}

/** @type {(page: TablePage, player: SeatedPlayer, seat: number) => Child} */
function playerActions(page, { id, name: given }, seat) {
  const { state, transport } = page;
  const name = given || say(state.table.seats[seat].name);
  const here = ownPlayers(state);
  const remove =
    state.you?.host && action(t("Remove {name}", { name }), () => askToRemove(page, id, seat, name));
  if (!here.some((player) => player.id === id)) {
    const isHeld = state.you?.players.some((player) => player.id === id);
    return [isHeld && action(t("Play here"), () => setPlaysHere(page, id, true)), remove];
  }
  const own = playerAt(page, id);
  const isElsewhereToo = here.length > 1 && Number(own?.devices.length) > 1;
  return [
    state.table.seats[seat].people.length > 1 && h("h3", name),
    own && action(t("Name and face"), () => openProfile(own.id)),
    isElsewhereToo && action(t("Play on another device"), () => setPlaysHere(page, id, false)),
    transport.offers.includes("devices") && action(t("Share my seat with someone"), () => share(page, id)),
    action(t("Leave the table"), () => askToLeave(page, id, seat)),
  ];
}

/** @type {(page: TablePage, player: string) => Promise<void>} */
async function share(page, player) {
  const link = await page.command("POST", "/invitation", { player });
  if (!link) return;
  const text = t("Whoever scans this joins your team: they see your hand and can move for you.");
  openSheet(() => ({
    title: t("Share my seat with someone"),
    body: [h("p", text), qrCode(link), linkField(link)],
  }));
}

/** @type {(table: Table, seat: number) => string} */
function whatFollows({ phase, seats }, seat) {
  if (seats[seat].people.length > 1) return t("The others in the seat play on.");
  return phase === "lobby" ? t("The seat becomes free.") : t("A bot takes over the seat.");
}

/** @type {(page: TablePage, id: string, seat: number, name: string) => void} */
function askToRemove({ state, command }, id, seat, name) {
  ask({ title: t("Remove {name}?", { name }), text: whatFollows(state.table, seat), yes: t("Remove") }, () =>
    command("DELETE", `/players/${id}`),
  );
}

/** @type {(page: TablePage, id: string, seat: number) => void} */
function askToLeave({ state, command }, id, seat) {
  ask({ title: t("Leave the table?"), text: whatFollows(state.table, seat), yes: t("Leave") }, async () => {
    const isLast = ownPlayers(state).length === 1;
    if ((await command("DELETE", `/players/${id}`)) !== undefined && isLast) navigate("/");
  });
}
