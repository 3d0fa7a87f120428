// The Skip-Bo table: the other seats, the build piles, and your own cards.

import { cardBack } from "../board/flights.js";
import { handPlaces } from "../board/hand.js";
import { withPlaces } from "../board/scene.js";
import { bubble, classes, edges, nameTag, otherSeats, ownTag, seatLabel } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { cardCount, t, tc, tn } from "../lib/language.js";
import { cardFace, cardName, FEW_LEFT, handKey, HIGHEST, handSpot, partnerOf, placesOf } from "./cards.js";

const MOST_FANNED = 9;
const TOP = { class: "top" };
const slot = () => h("span.slot");

/** @typedef {import("../board/scene.js").PlacedScene} PlacedScene */

/** @type {GamePlay["board"]} */
export function board(unplaced) {
  const scene = withPlaces(unplaced, placesOf);
  const { view } = scene;
  const watching = view.seat === null;
  const partner = view.seat === null ? null : partnerOf(view, view.seat);
  const seats = otherSeats(scene).map((seat) => (seat === partner ? partnerSeat : otherSeat)(scene, seat));

  // On a phone the seats stand in rows, and the partner has a row alone.
  const inRows = seats.length - Number(partner !== null);
  const columns = watching ? (inRows > 3 ? 2 : 1) : inRows === 4 ? 2 : Math.min(inRows, 3);
  const rows = Math.ceil(inRows / columns) + Number(partner !== null);
  // On a large screen they sit round the table.
  const near = watching ? (seats.length > 5 ? 2 : 1) : 0;
  const eachSide = seats.length - near < 3 ? 0 : seats.length === 7 ? 2 : 1;
  return h(
    ".board.skipbo",
    {
      style: { "--columns": columns, "--rows": rows },
      class: classes(
        watching && "watching",
        view.open && "open",
        eachSide > 0 && "all-round",
        `columns-${columns} rows-${rows} seats-${view.seats.length}`,
      ),
    },
    h(".others", null, edges(seats, eachSide, near)),
    middle(scene),
    scene.prompt,
    view.seat !== null && [ownPiles(scene, view.seat), hand(scene, view.seat), ownTag(scene)],
  );
}

/**
 * A spot, marked as good if its card can be built.
 * @param {Scene} scene
 * @param {string} name
 * @param {string} label
 * @param {Props} more
 * @param {string} [key] tells equal cards apart
 */
function playable(scene, name, label, more, key) {
  const spot = scene.spot(name, key);
  const good = scene.legal.some((move) => move.startsWith(`${name}-b`));
  return {
    ...spot,
    ...more,
    class: classes(spot.class, good && "good"),
    "aria-label": good ? t("{card}, can be built", { card: label }) : label,
  };
}

/** @param {Props} seat */
function stockCards({ stock, stock_top: top }) {
  const face = top === null ? cardBack(TOP) : cardFace(top, { ...TOP, key: stock });
  return [
    stock ? [stock > 1 && cardBack({ class: "under", key: "under" }), face] : slot(),
    h("b.left", { class: stock <= FEW_LEFT && "few" }, stock, h("small", ` ${tc("after a count", "left")}`)),
  ];
}

/** @param {Props} seat */
function stockLabel({ stock, stock_top: top }) {
  const left = tn("{n} card left", "{n} cards left", stock);
  return t("stock: {cards}", { cards: top === null ? left : `${cardName(top)}, ${left}` });
}

/**
 * As many of a discard pile's cards as there is room for, from the top down.
 * @param {number[]} pile
 */
function fan(pile) {
  const cards = pile.slice(-MOST_FANNED).reverse();
  const strips = cards.map((card, depth) =>
    h(
      "span.strip",
      { key: pile.length - depth, style: { "z-index": -depth - 1 } },
      cardFace(card, depth ? {} : TOP),
    ),
  );
  return h("span.fan", null, pile.length ? strips : slot());
}

/**
 * @param {number[]} pile
 * @param {number} index
 */
function discardLabel(pile, index) {
  const top = pile.at(-1);
  const cards = top === undefined ? t("empty") : `${cardName(top)}, ${cardCount(pile.length)}`;
  return t("discard pile {number}: {cards}", { number: index + 1, cards });
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 * @param {string} [suffix]
 */
function seatHead(scene, number, suffix) {
  const held = scene.view.open ? 0 : scene.view.seats[number].hand;
  const backs = Array.from({ length: held }, () => cardBack());
  return [
    nameTag(scene, number, suffix),
    h("span.held", null, backs, h("span.anchor", scene.at(`${number}:h`))),
  ];
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 */
function otherSeat(scene, number) {
  const { view } = scene;
  const seat = view.seats[number];
  /** @type {number[] | undefined} */
  const open = view.open?.[number].hand;
  const team = view.rules.partners ? (number % (view.seats.length / 2)) + 1 : null;
  const teamName = team ? t("team {number}", { number: team }) : "";
  const label = [
    seatLabel(scene, number),
    teamName,
    stockLabel(seat),
    t("hand: {cards}", { cards: open ? open.map(cardName).join(", ") : cardCount(seat.hand) }),
    ...seat.discards.map(discardLabel),
  ];
  return h(
    "button.seat",
    {
      key: number,
      "data-spot": `seat${number}`,
      "data-team": team,
      "aria-label": label.filter(Boolean).join("; "),
      class: scene.turn === number && "to-play",
    },
    h("span.name-tag", null, seatHead(scene, number), team && h("span.team", null, teamName)),
    h(
      "span.seat-cards",
      null,
      h("span.stock.stack", scene.at(`${number}:s`), stockCards(seat)),
      seat.discards.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
        h("span.discard", scene.at(`${number}:d${index + 1}`), fan(pile)),
      ),
    ),
    open &&
      h(
        "span.open-hand",
        null,
        open.map((card, index) =>
          h("span.stack", scene.at(`${number}:${handKey(open, index)}`), cardFace(card, TOP)),
        ),
      ),
  );
}

/**
 * The stock and discard piles that the viewer may build from.
 * @param {PlacedScene} scene
 * @param {number} number
 * @param {string} prefix of the spots' names
 * @param {(pile: string) => string} whose
 */
function piles(scene, number, prefix, whose) {
  const seat = scene.view.seats[number];
  return {
    stock: h(
      "button.stock.stack",
      playable(scene, `${prefix}s`, whose(stockLabel(seat)), scene.at(`${number}:s`)),
      stockCards(seat),
    ),
    discards: seat.discards.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
      h(
        "button.discard",
        playable(
          scene,
          `${prefix}d${index + 1}`,
          whose(discardLabel(pile, index)),
          scene.at(`${number}:d${index + 1}`),
        ),
        fan(pile),
        !prefix && pile.length > 2 && h("span.depth", null, `×${pile.length}`),
      ),
    ),
  };
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 */
function partnerSeat(scene, number) {
  const { stock, discards } = piles(scene, number, "p", (pile) => t("Partner’s {pile}", { pile }));
  const label = t("Partner: {name}", { name: seatLabel(scene, number) });
  return h(
    ".partner.seat",
    { class: scene.turn === number && "to-play" },
    h(
      "button.name-tag",
      { "data-spot": `seat${number}`, "aria-label": label },
      seatHead(scene, number, t("partner")),
    ),
    h(".seat-cards", null, stock, discards),
  );
}

/** @param {PlacedScene} scene */
function middle(scene) {
  const { draw, completed, build } = scene.view;
  const buildPile = (/** @type {number[]} */ pile, /** @type {number} */ index) => {
    const name = `b${index + 1}`;
    const label = t("Build pile {number}: needs {card}", { number: index + 1, card: pile.length + 1 });
    const shown = pile.map((card, at) =>
      cardFace(card, { key: at, ...(at === pile.length - 1 && TOP) }, at + 1),
    );
    return h(
      "button.build.stack",
      { ...scene.spot(name), ...scene.at(name), "aria-label": label },
      !pile.length && slot(),
      shown.slice(-3),
    );
  };
  return h(
    ".middle",
    { role: "group", "aria-label": t("Build piles") },
    h(
      ".side",
      { role: "img", "data-at": "draw", "aria-label": `${t("Draw pile")}: ${cardCount(draw)}` },
      h("span.stack", null, draw ? cardBack({ class: "deck" }) : slot()),
      h("span.count", null, draw),
    ),
    build.map(buildPile),
    h(
      "button.side",
      {
        "data-spot": "completed",
        "data-at": "completed",
        "aria-label": `${t("Set aside")}: ${cardCount(completed.length)}`,
      },
      h(
        "span.stack",
        null,
        completed.length ? cardFace(completed.at(-1), { class: "deck" }, HIGHEST) : slot(),
      ),
      h("span.count", null, completed.length),
    ),
  );
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 */
function ownPiles(scene, number) {
  const { stock, discards } = piles(scene, number, "", (pile) => t("Your {pile}", { pile }));
  const caption = (/** @type {string} */ text) => h("span.caption", { "aria-hidden": true }, text);
  return h(
    ".own",
    { role: "group", "aria-label": t("Your piles") },
    h(".own-stock", null, caption(t("Stock")), stock),
    h(".own-discards", null, caption(t("Discard piles")), discards),
    bubble(scene, number),
  );
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 */
function hand(scene, number) {
  /** @type {number[]} */
  const cards = scene.view.hand;
  const places = handPlaces(cards, scene.turn === number && !scene.covered);
  const held = places.map(({ card, isGap, listeners }, place) => {
    const props = { key: place, style: { "--off": place - (places.length - 1) / 2 } };
    if (isGap || scene.covered) return h("span.in-hand", { ...props, class: isGap && "gap" }, cardBack());
    const key = handKey(cards, places.slice(0, place).filter((other) => !other.isGap).length);
    const label = t("Hand: {card}", { card: cardName(card) });
    const more = { ...props, ...listeners, ...scene.at(`${number}:${key}`) };
    return h("button.in-hand", playable(scene, handSpot(card), label, more, key), cardFace(card, TOP));
  });
  const waits = !cards.length && scene.turn !== null && scene.turn !== number;
  return h(
    ".hand",
    { role: "group", "aria-label": t("Your hand") },
    held,
    waits && h("p.no-cards", null, t("You draw on your turn.")),
    h("span.anchor", scene.at(`${number}:h`)),
  );
}
