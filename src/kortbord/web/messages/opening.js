// A link has come. A phone that knows its player goes to the table, and any other asks who is there.

import { avatar } from "../board/seat.js";
import { dropSecrets, reopen } from "../lib/address.js";
import { deadEnd } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { say, t } from "../lib/language.js";
import { attempt } from "../lib/screen.js";
import { choosePlayer } from "../people/choosing.js";
import { gainPlayer, loadMe, me } from "../people/me.js";
import { arriveWith } from "./sending.js";

/**
 * @param {string} text a link, or a message that holds one
 * @returns {Promise<Page>}
 */
export async function openLink(text) {
  /** @type {State & {news: string}} */
  let opened;
  try {
    opened = await call("POST", "/turns/open", { body: { text } });
  } catch (error) {
    if (!(error instanceof Refusal) || error.isPassing) throw error;
    return { view: () => deadEnd(error.message) };
  }
  const { table, view, result, you, news } = opened;
  function goToTable() {
    arriveWith(table.code, news);
    dropSecrets(`/t/${table.code}`);
    reopen();
  }
  if (you) {
    goToTable();
    return { view: () => null };
  }

  const nameAt = (/** @type {number} */ seat) => say(table.seats[seat].name);
  const claim = (/** @type {number} */ seat) => () =>
    attempt(async () => {
      await loadMe();
      const namesake = me.players.find(({ name }) => name.toLowerCase() === nameAt(seat).toLowerCase());
      const player = namesake ?? (me.players.length ? await choosePlayer({ always: true }) : null);
      await gainPlayer(`/tables/${table.code}/turn/claim`, { seat, player: player?.id });
      goToTable();
    });
  const turn = result ? null : Number(view?.turn);
  const others = table.seats.flatMap(({ bot }, seat) => (bot || seat === turn ? [] : seat));
  const question = () =>
    turn === null
      ? [h("p", t("The game is over")), h("h1", t("Who are you?"))]
      : [
          avatar(table.seats[turn], turn, "happy"),
          h("p", t("{name} to play", { name: nameAt(turn) })),
          h("h1", t("Are you {name}?", { name: nameAt(turn) })),
          h("button.primary", { onclick: claim(turn) }, t("Yes, show my cards")),
        ];
  const other = (/** @type {number} */ seat) =>
    h(
      turn === null ? "button.plain" : "button.quiet",
      { onclick: claim(seat) },
      t("I am {name}", { name: nameAt(seat) }),
    );
  return {
    names: () => table.seats.map((_, seat) => nameAt(seat)),
    view: () => h("main.dead-end.panel.who", h("h2", table.description.title), question(), others.map(other)),
  };
}
