// Tables as rows that can be told apart: who sits there, how it stands, and when it was last played at.

import { avatar } from "../board/seat.js";
import { navigate } from "../lib/address.js";
import { dayOf, timeOf } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { icon, iconButton } from "../lib/icons.js";
import { factLine, listOf, say, t, tn } from "../lib/language.js";
import { ask, attempt } from "../lib/screen.js";
import { current } from "../people/me.js";
import { namesOf } from "../scorebook/words.js";
import { cardsLeft, isMyTurn, standing } from "./standing.js";

const FACES_SHOWN = 3;

/** @param {Summary} table */
const taken = ({ seats }) => seats.filter((seat) => seat.bot || seat.people.length);

/** @param {Summary} table */
function faces(table) {
  const shown = taken(table)
    .sort((a, b) => Number(!!a.bot) - Number(!!b.bot))
    .slice(0, FACES_SHOWN);
  const drawn = shown.map((seat) => avatar({ ...seat, away: false }, table.seats.indexOf(seat)));
  return h("span.sitters", { "data-count": shown.length }, drawn.length ? drawn : icon("plus"));
}

/**
 * @param {Summary} table
 * @param {string} title the game's
 */
function description(table, title) {
  const [ids, at] = [current()?.ids ?? [], table.changed_at];
  const when = t("{day} at {time}", { day: dayOf(at), time: timeOf(at) });
  return h(
    "span",
    h("b", title),
    " · ",
    h("span.standing", { class: isMyTurn(table, ids) && "my-turn" }, standing(table, ids)),
    h("small", namesOf(taken(table))),
    h("small.when", factLine(when, table.people.length ? cardsLeft(table, ids) : table.code)),
  );
}

/**
 * @param {Summary} table
 * @param {string} title
 * @param {() => unknown} onleft
 */
export function tableRow(table, title, onleft) {
  const leave = t("Leave the table: {game}, {names}", { game: title, names: namesOf(taken(table)) });
  return h(
    ".known-table",
    { key: table.code },
    h("button.row", { onclick: () => navigate(`/t/${table.code}`) }, faces(table), description(table, title)),
    table.people.length > 0 && iconButton("close", leave, () => askToLeave(table, onleft)),
  );
}

/**
 * The game that the player was last in, when it is not over.
 * @type {typeof tableRow}
 */
export const goOnCard = (table, title, onleft) =>
  h(
    "section.go-on.panel",
    tableRow(table, title, onleft),
    h("button.primary", { onclick: () => navigate(`/t/${table.code}`) }, icon("play"), t("Go on playing")),
  );

/**
 * On a shared device it is the player in use who leaves, if they sit there.
 * @param {Summary} table
 * @param {() => unknown} onleft
 */
function askToLeave({ code, phase, seats, people }, onleft) {
  const own = people.filter((id) => current()?.ids.includes(id));
  const leaving = own.length ? own : people;
  const names = seats.flatMap((seat) =>
    seat.people.filter(({ id }) => leaving.includes(id)).map(({ name }) => name || say(seat.name)),
  );
  const text = [
    tn("{names} gives up the seat.", "{names} give up their seats.", names.length, { names: listOf(names) }),
    phase !== "lobby" && t("A bot takes any seat that is left empty."),
    t("Finished games stay in the score book."),
  ];
  ask({ title: t("Leave this table?"), text: text.filter(Boolean).join(" "), yes: t("Leave") }, () =>
    attempt(async () => {
      for (const id of leaving) await call("DELETE", `/tables/${code}/players/${id}`);
    }).then(onleft),
  );
}

/**
 * @param {Summary} table
 * @param {string} game
 */
export function waitingTable(table, game) {
  const { code, phase, seats } = table;
  const people = seats.filter((seat) => seat.people.length);
  const hasRoom = phase === "lobby" && taken(table).length < seats.length;
  const missing = people.filter((seat) => seat.people.some(({ away }) => away));
  const title = !hasRoom
    ? t("Waiting for {names}", { names: namesOf(missing) })
    : people.length
      ? tn("{names} is waiting", "{names} are waiting", people.length, { names: namesOf(people) })
      : t("A table is waiting");
  const onclick = () => navigate(`/t/${code}`);
  return h(
    "section.call.panel",
    { key: code },
    faces(table),
    h("div", h("h2", title), h("small", `${game} · ${code}`)),
    hasRoom
      ? h("button.primary", { onclick }, t("Join them"))
      : h("button.plain", { onclick }, t("Go to the table")),
  );
}
