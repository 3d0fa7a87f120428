// The Skip-Bo table: the other seats, the build piles, and your own cards.

import { cardBack } from "../board/flights.js";
import { nameTag, otherSeats, seatLabel } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { cardCount, t } from "../lib/language.js";
import { cardFace, cardName, handKey, handSpot, partnerOf } from "./cards.js";

const MOST_FANNED = 9;
const TOP = { class: "top" };
const slot = () => h("span.slot");

/** @type {GamePlay["board"]} */
export function board(scene) {
  const { view } = scene;
  const partner = view.seat === null ? null : partnerOf(view, view.seat);
  const others = otherSeats(scene).filter((seat) => seat !== partner);
  const count = others.length;
  const watching = view.seat === null;
  const columns = watching ? Math.ceil(count / 4) : count === 4 ? 2 : Math.min(count, 3);
  const style = {
    "--columns": columns,
    "--rows": Math.ceil(count / columns),
    "--wide-columns": count > 4 || (watching && count === 4) ? Math.ceil(count / 2) : count,
  };
  return h(
    ".board.skipbo",
    {
      style,
      class: [watching && "watching", view.open && "open", count === 1 && "duel"].filter(Boolean).join(" "),
    },
    h(
      ".far",
      null,
      h(
        ".others",
        null,
        others.map((seat) => otherSeat(scene, seat)),
      ),
      h(".shared", null, partner !== null && partnerSeat(scene, partner), middle(scene)),
    ),
    h(
      ".near",
      null,
      scene.prompt,
      view.seat !== null && [ownPiles(scene, view.seat), hand(scene, view.seat)],
    ),
  );
}

/**
 * A spot, marked as good if its card can be built.
 * @param {Scene} scene
 * @param {string} name
 * @param {string} label
 * @param {Props} more
 */
function playable(scene, name, label, more) {
  const spot = scene.spot(name, more.key);
  const good = scene.legal.some((move) => move.startsWith(`${name}-b`));
  return {
    ...spot,
    ...more,
    class: `${spot.class} ${good ? "good" : ""}`,
    "aria-label": good ? `${label}, ${t("can be built", "kan legges")}` : label,
  };
}

/** @param {Props} seat */
function stockCards({ stock, stock_top: top }) {
  if (!stock) return slot();
  return [stock > 1 && cardBack({ class: "under" }), top === null ? cardBack(TOP) : cardFace(top, TOP)];
}

/** @param {Props} seat */
function stockLabel({ stock, stock_top: top }) {
  const shown = top === null ? "" : `${cardName(top)}, `;
  return t(`stock: ${shown}${cardCount(stock)} left`, `stokk: ${shown}${stock} kort igjen`);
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
  const name = t(`discard pile ${index + 1}`, `kastebunke ${index + 1}`);
  const top = pile.at(-1);
  return `${name}: ${top === undefined ? t("empty", "tom") : `${cardName(top)}, ${cardCount(pile.length)}`}`;
}

/**
 * @param {Scene} scene
 * @param {number} number
 * @param {string} [suffix]
 */
function seatHead(scene, number, suffix) {
  const { hand: held, stock } = scene.view.seats[number];
  const backs = Array.from({ length: scene.view.open ? 0 : held }, () => cardBack());
  return [
    nameTag(scene, number, suffix),
    h("span.held", null, backs),
    h("span.left", { "data-role": suffix }, stock, h("span.left-word", null, t(" left", " igjen"))),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function otherSeat(scene, number) {
  const { view } = scene;
  const seat = view.seats[number];
  const open = view.open?.[number].hand;
  const label = [
    seatLabel(scene, number),
    stockLabel(seat),
    `${t("hand", "hånd")}: ${open ? open.map(cardName).join(", ") : cardCount(seat.hand)}`,
    ...seat.discards.map(discardLabel),
  ];
  const team = view.rules.partners && `${t("team", "lag")} ${(number % (view.seats.length / 2)) + 1}`;
  return h(
    "button.seat",
    {
      key: number,
      "data-spot": `seat${number}`,
      "aria-label": label.join("; "),
      class: scene.turn === number && "to-play",
    },
    h("span.name-tag", null, seatHead(scene, number, team || "")),
    h(
      "span.seat-cards",
      null,
      h("span.stock.stack", { "data-at": `${number}:s` }, stockCards(seat)),
      seat.discards.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
        h("span.discard", { "data-at": `${number}:d${index + 1}` }, fan(pile)),
      ),
    ),
    open &&
      h(
        "span.open-hand",
        null,
        open.map((/** @type {number} */ card) =>
          cardFace(card, { "data-at": `${number}:${handSpot(card)}` }),
        ),
      ),
    h("span.anchor", { "data-at": `${number}:h` }),
  );
}

/**
 * The stock and discard piles that the viewer may build from.
 * @param {Scene} scene
 * @param {number} number
 * @param {string} prefix of the spots' names
 * @param {string} whose
 */
function piles(scene, number, prefix, whose) {
  const seat = scene.view.seats[number];
  return {
    stock: h(
      "button.stock.stack",
      playable(scene, `${prefix}s`, `${whose} ${stockLabel(seat)}`, { "data-at": `${number}:s` }),
      stockCards(seat),
    ),
    discards: seat.discards.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
      h(
        "button.discard",
        playable(scene, `${prefix}d${index + 1}`, `${whose} ${discardLabel(pile, index)}`, {
          "data-at": `${number}:d${index + 1}`,
        }),
        fan(pile),
        !prefix && pile.length > 2 && h("span.depth", null, `×${pile.length}`),
      ),
    ),
  };
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function partnerSeat(scene, number) {
  const { stock, discards } = piles(scene, number, "p", t("Partner’s", "Makkers"));
  const label = `${t("Partner", "Makker")}: ${seatLabel(scene, number)}`;
  return h(
    ".partner.seat",
    { class: scene.turn === number && "to-play" },
    h(
      "button.name-tag",
      { "data-spot": `seat${number}`, "aria-label": label },
      seatHead(scene, number, t("partner", "makker")),
    ),
    h(".seat-cards", null, stock, discards),
    h("span.anchor", { "data-at": `${number}:h` }),
  );
}

/** @param {Scene} scene */
function middle(scene) {
  const { draw, completed, build } = scene.view;
  const buildPile = (/** @type {number[]} */ pile, /** @type {number} */ index) => {
    const name = `b${index + 1}`;
    const needs = pile.length + 1;
    const label = t(`Build pile ${index + 1}: needs ${needs}`, `Byggebunke ${index + 1}: trenger ${needs}`);
    const shown = pile.map((card, at) =>
      cardFace(card, { key: at, ...(at === pile.length - 1 && TOP) }, at + 1),
    );
    return h(
      "button.build.stack",
      { ...scene.spot(name), "data-at": name, "aria-label": label },
      slot(),
      shown.slice(-2),
    );
  };
  return h(
    ".middle.felt",
    { role: "group", "aria-label": t("Build piles", "Byggebunker") },
    h(
      ".side",
      { role: "img", "data-at": "draw", "aria-label": `${t("Draw pile", "Trekkbunke")}: ${cardCount(draw)}` },
      draw ? cardBack() : slot(),
      h("span", null, draw),
    ),
    build.map(buildPile),
    h(
      "button.side",
      {
        "data-spot": "completed",
        "data-at": "completed",
        "aria-label": `${t("Set aside", "Lagt til side")}: ${cardCount(completed.length)}`,
      },
      completed.length ? cardFace(completed.at(-1), {}, 12) : slot(),
      h("span", null, completed.length),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function ownPiles(scene, number) {
  const { stock, discards } = piles(scene, number, "", t("Your", "Din"));
  const left = scene.view.seats[number].stock;
  return h(
    ".own",
    { role: "group", "aria-label": t("Your piles", "Bunkene dine") },
    h(
      ".own-stock",
      null,
      h("span.caption", { "aria-hidden": true }, t("Stock", "Stokk")),
      stock,
      h("b.caption", { "aria-hidden": true }, t(`${left} left`, `${left} igjen`)),
    ),
    h(
      ".own-discards",
      null,
      h("span.caption", { "aria-hidden": true }, t("Discard piles", "Kastebunker")),
      discards,
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function hand(scene, number) {
  /** @type {number[]} */
  const cards = scene.view.hand;
  const held = (/** @type {number} */ card, /** @type {number} */ index) => {
    const name = handSpot(card);
    const key = handKey(cards, index);
    const label = `${t("Hand", "Hånd")}: ${cardName(card)}`;
    const at = `${number}:${key}`;
    return h("button", playable(scene, name, label, { key, "data-at": at }), cardFace(card, TOP));
  };
  return h(
    ".hand",
    { role: "group", "aria-label": t("Your hand", "Hånden din") },
    scene.covered ? cards.map(() => cardBack()) : cards.map(held),
    !cards.length &&
      scene.turn !== null &&
      scene.turn !== number &&
      h("small", null, t("You draw on your turn.", "Du trekker når det blir din tur.")),
    h("span.anchor", { "data-at": `${number}:h` }),
  );
}
