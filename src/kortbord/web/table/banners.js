// Lines under the bar, about things that need an answer or must not be missed.

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { say, t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { isUnsaved } from "../lib/storage.js";
import { me, nameOf } from "../people/me.js";
import { askingPlayer, isLongSilence, ownPlayers } from "./derived.js";
import { absentPlayers, waysToSit, withdrawButton } from "./joining.js";
import { playerAt } from "./names.js";
import { takeOverButton } from "./seats.js";

/** A stopped game is mentioned until the next one is this many moves old. */
const OPENING_MOVES = 12;

/** @type {(text: string, ...buttons: Child[]) => VNode} */
const banner = (text, ...buttons) => h(".banner", { key: text }, h("p", { role: "status" }, text), buttons);

/** @param {TablePage} page */
export function banners(page) {
  const { state, update, transport } = page;
  const { table, you, log } = state;
  /** @type {(name: string, text: string) => Child} */
  const passing = (name, text) =>
    !state.dismissed.includes(name) &&
    banner(
      text,
      iconButton("close", t("Dismiss"), () => update(() => state.dismissed.push(name))),
    );
  const isOpening = table.phase === "lobby" || (table.phase === "playing" && log.length < OPENING_MOVES);
  const atServer = you && transport.offers.includes("devices");
  return [
    transport.tableParts?.(page).banner,
    !page.isScreen && ownSeat(page),
    requests(page),
    table.stopped && isOpening && passing(`stopped ${table.game_number}`, say(table.stopped)),
    atServer &&
      isUnsaved() &&
      passing("storage", t("This browser cannot remember you, so do not close or reload the page.")),
    atServer &&
      isLongSilence(state) &&
      passing("silence", t("Your game is safe. If you have been sent a new link to the table, open that.")),
  ];
}

/**
 * For a device that has no seat, or has asked for one.
 * @param {TablePage} page
 */
function ownSeat(page) {
  const { table, you, here, wasTurnedAway } = page.state;
  const hasWelcome = !you && table.phase === "lobby";
  if (askingPlayer(page.state))
    return !hasWelcome && banner(t("Waiting to be let in."), withdrawButton(page));
  if (you) return null;
  const last = table.notices
    .filter(({ player }) => player && (here.includes(player) || playerAt(page, player)))
    .at(-1);
  const why = wasTurnedAway ? t("The host did not let you in.") : last && say(last.text);
  if (hasWelcome) return why && banner(why);
  const onclick = () => openSheet(() => ({ title: t("Take a seat"), body: waysToSit(page) }));
  return banner(
    why || t("You are watching"),
    table.seats.map((seat) => absentPlayers(page, seat)),
    h("button.plain", { onclick }, t("Take a seat")),
  );
}

/**
 * Those who ask the table's host for a seat.
 * @param {TablePage} page
 */
function requests(page) {
  const { table, you } = page.state;
  const takeOver = takeOverButton(page);
  const mayAnswer = you?.host || (me.is_owner && page.transport.offers.includes("devices"));
  return table.asking.map(({ id, name, teammate }) => {
    const answer = (/** @type {boolean} */ admit) => () => page.command("POST", `/asking/${id}`, { admit });
    const buttons = [
      h("button.primary", { onclick: answer(true) }, t("Let in")),
      h("button.plain", { onclick: answer(false) }, t("No")),
    ];
    if (teammate) {
      const wish = t("{name} wants to be on your team, and see your cards.", { name: nameOf({ name }) });
      return ownPlayers(page.state).some((player) => player.id === teammate) && banner(wish, buttons);
    }
    const text = name ? t("{name} asks to join.", { name }) : t("Somebody asks to join.");
    return (mayAnswer || takeOver) && banner(text, mayAnswer ? buttons : takeOver);
  });
}
