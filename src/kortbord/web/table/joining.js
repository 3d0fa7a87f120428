// Sitting down: as yourself, as another player on this device, in somebody's team, or after the deal.

import { address, dropSecrets } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";
import { ask, attempt, closeSheet, redraw } from "../lib/screen.js";
import { choosePlayer } from "../people/choosing.js";
import { askToComeBack, comeBack } from "../people/coming-back.js";
import { me, nameOf, portrait, setCurrent } from "../people/me.js";
import { askingPlayer, ownPlayers, peopleAt } from "./derived.js";
import { playHere } from "./here.js";
import { playerAt } from "./names.js";

/** Refusals that the table's host can overrule. */
const WORTH_ASKING = ["ask_first", "table_full", "already_started"];

/** @param {Seat} seat */
export const isFree = (seat) => !seat.bot && !seat.people.length;

/** @param {TablePage} page */
const thisTable = ({ code, state }) => ({ code, people: peopleAt(state.table) });

/** @type {(page: TablePage, id: string, playsHere: boolean) => void} */
export function setPlaysHere({ code, state, update }, id, playsHere) {
  const others = ownPlayers(state).flatMap((player) => (player.id === id ? [] : player.id));
  playHere(code, playsHere ? [...others, id] : others);
  update();
}

/** @type {(page: TablePage, id: string, name: string) => void} */
export function askToPlayHere(page, id, name) {
  const text = t("You then pass this device round, and each hand is covered between turns.");
  ask({ title: t("Should {name} play on this device too?", { name }), text, yes: t("Play here") }, () =>
    setPlaysHere(page, id, true),
  );
}

/**
 * Asks the table's host where a seat is not there for the taking.
 * @param {TablePage} page
 * @param {Props} [where] a `seat`, or an `invitation` to share one
 */
export const sitDown = (page, where) =>
  attempt(async () => {
    const except = ownPlayers(page.state).map(({ id }) => playerAt(page, id)?.id ?? id);
    // The people at another phone's table are unknown to this browser's own host.
    const { id } = await choosePlayer({ except, ...(!page.transport.playerId && thisTable(page)) });
    const player = (await page.transport.playerId?.(id)) ?? id;
    // Noted first, so that a lost answer does not leave the hand on no screen.
    setPlaysHere(page, player, true);
    const join = (/** @type {Props} */ more) => page.ask("POST", "/join", { player, ...where, ...more });
    await join({}).catch((error) => {
      if (!(error instanceof Refusal && WORTH_ASKING.includes(error.code))) throw error;
      return join({ ask: true });
    });
    page.refresh();
    closeSheet();
    return true;
  });

/**
 * Where an owner can say that it is true, somebody whose browser has forgotten them taps their own face.
 * @type {(page: TablePage, seat: Seat) => VNode[]}
 */
export function absentPlayers(page, { people }) {
  if (!me.has_owner || page.transport.playerId) return [];
  const comeBackAs = (/** @type {SeatedPlayer} */ person) =>
    attempt(async () => {
      await askToComeBack(person, thisTable(page));
      if (!page.state.you) setCurrent(person);
      setPlaysHere(page, person.id, true);
      page.refresh();
    });
  return people.flatMap((person) => {
    const props = { key: person.id, onclick: () => comeBackAs(person) };
    const label = t("I am {name}", { name: nameOf(person) });
    return person.away ? h("button.plain", props, portrait(person), label) : [];
  });
}

/**
 * What a device with no seat can do.
 * @param {TablePage} page
 */
export function waysToSit(page) {
  const { seats } = page.state.table;
  const asking = askingPlayer(page.state);
  if (asking) return [h("p", { role: "status" }, t("Waiting to be let in.")), withdrawButton(page)];
  const { transport } = page;
  const back = () =>
    attempt(() =>
      comeBack({ ...thisTable(page), ...(transport.playerId && { transport }) }).then(page.refresh),
    );
  const label = seats.some(isFree) ? t("Sit down") : t("Ask for a bot’s seat");
  return [
    seats.some(({ people }) => !people.length)
      ? h("button.sit-down.primary", { onclick: () => sitDown(page) }, label)
      : h("p", t("Every seat is taken, but you can watch.")),
    seats.map((seat) => absentPlayers(page, seat)),
    // At a server a teammate is invited with a link, which another phone's table has none of.
    transport.playerId && seats.map(({ people: [one] }) => one && teamButton(page, one)),
    thisTable(page).people.length > 0 && h("button.quiet", { onclick: back }, t("I have played before")),
  ];
}

/** @type {(page: TablePage, teammate: SeatedPlayer) => VNode} */
function teamButton(page, teammate) {
  const onclick = () => sitDown(page, { ask: true, teammate: teammate.id });
  return h("button.quiet", { onclick }, t("Be on a team with {name}", { name: nameOf(teammate) }));
}

/** @param {TablePage} page */
export function withdrawButton(page) {
  const id = String(askingPlayer(page.state)?.id);
  const onclick = () => {
    setPlaysHere(page, id, false);
    page.command("POST", `/asking/${id}`, { admit: false });
  };
  return h("button.quiet", { key: "withdraw", onclick }, t("Cancel"));
}

/**
 * The screen for a link that invites to share a seat, if the address is one.
 * @param {TablePage} page
 */
export function teamInvitation(page) {
  const invitation = address().secrets.get("share");
  if (!invitation) return null;
  const dismiss = () => {
    dropSecrets();
    redraw();
  };
  const accept = async () => (await sitDown(page, { invitation })) && dismiss();
  return h(
    "section.dead-end.panel",
    h("h2", t("Play as a team")),
    page.state.you
      ? [
          h("p", t("You have a seat at this table already. To share another, leave yours first.")),
          h("button.primary", { onclick: dismiss }, t("Back to my seat")),
        ]
      : [
          h("p", t("You are invited to share a seat.")),
          h("button.primary", { onclick: accept }, t("Sit down")),
          h("button.quiet", { onclick: dismiss }, t("Just watch")),
        ],
  );
}
