// The Skittunnan table: the other seats, the ring round the centre, and your hand.

import { cardBack } from "../board/flights.js";
import { nameTag, otherSeats, seatLabel } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { cardCount, t } from "../lib/language.js";
import { cardFace, cardName, ofSuit, suitName, SUITS } from "./cards.js";

const RING_PLACES = 51;
const HAND_TURNS_PER_SEAT = 30;
const WARNING_ROUNDS = 8;
const MOST_SIDE_BY_SIDE = 6;
const MOST_FANNED = 5;
const MOST_BACKS = 14;
const TOP = { class: "top" };

/** @type {GamePlay["board"]} */
export function board(scene) {
  const { view } = scene;
  const others = otherSeats(scene);
  const mostColumns = !view.open ? 5 : others.length > 3 ? 2 : 1;
  const rows = Math.ceil(others.length / mostColumns);
  return h(
    ".board.skittunnan",
    {
      class: [view.seat === null && "watching", view.open ? "open" : others.length <= 3 && "few"]
        .filter(Boolean)
        .join(" "),
      style: { "--columns": Math.ceil(others.length / rows), "--side-columns": Math.ceil(others.length / 5) },
    },
    h(
      ".others",
      // With every hand open it may scroll, which the keyboard must be able to do too.
      view.open && { tabindex: 0, role: "group", "aria-label": t("Players", "Spillere") },
      others.map((seat) => otherSeat(scene, seat)),
    ),
    middle(scene),
    scene.prompt,
    view.seat !== null && hand(scene, view.seat),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function otherSeat(scene, number) {
  const count = scene.view.hands[number];
  const open = scene.view.open?.[number];
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => cardBack());
  const cards = open?.length ? open.map(cardName).join(", ") : cardCount(count);
  return h(
    ".seat",
    {
      key: number,
      role: "img",
      "aria-label": `${seatLabel(scene, number)}: ${cards}`,
      class: scene.turn === number && "to-play",
    },
    h("span.name-tag", null, nameTag(scene, number)),
    h(
      "span.held",
      null,
      h("span.backs", { "data-at": `${number}:h` }, count ? backs : h("span.slot")),
      h("b", null, count),
    ),
    open &&
      h(
        "span.spread",
        null,
        open.map((/** @type {string} */ card) => cardFace(card)),
      ),
  );
}

/** @param {Scene} scene */
function ring(scene) {
  const { ring: places, lifted = [] } = scene.view;
  const card = (/** @type {number} */ place) => {
    const spot = scene.spot(`r${place}`);
    // A little uneven, like a ring laid by hand.
    const style = { "--turn": `${(place - 1) / RING_PLACES}turn`, "--lean": `${((place * 7) % 9) - 4}deg` };
    const marks = `${spot.class} ${lifted.includes(place) ? "lifted" : ""}`;
    return cardBack({
      ...spot,
      key: place,
      style,
      class: marks,
      "data-at": `r${place}`,
      "aria-hidden": true,
    });
  };
  const can = scene.legal.some((move) => move[0] === "r");
  const label = `${t("The ring", "Ringen")}: ${cardCount(places.length)}`;
  return h(
    "button.ring",
    {
      "data-nearest": true,
      "aria-label": can ? `${label}, ${t("pick one", "trekk ett")}` : label,
      class: can && "can",
    },
    places.map(card),
  );
}

/** @param {Scene} scene */
function shout({ last, view }) {
  const words = /** @type {Record<string, string>} */ ({
    miss: t("Miss", "Bom"),
    hit: t("Hit!", "Treff!"),
    direct_hit: t("Direct hit!", "Direktetreff!"),
  })[last?.kind ?? ""];
  const left = HAND_TURNS_PER_SEAT * view.hands.length - view.hand_turns;
  const endIsNear = left <= WARNING_ROUNDS * view.hands.length;
  const phase = endIsNear
    ? t(left === 1 ? "1 turn left" : `${left} turns left`, left === 1 ? "1 tur igjen" : `${left} turer igjen`)
    : t("The ring is empty: hand phase", "Ringen er tom: håndfase");
  return [
    words && h("p.shout", { key: `shout${last?.seq}`, class: last?.kind }, words),
    !view.ring.length && h("p.phase", null, phase),
  ];
}

/** @param {Scene} scene */
function middle(scene) {
  const { centre, ring: places } = scene.view;
  const top = centre.at(-1);
  const label = `${t("Centre", "Midten")}: ${top ? cardName(top) : t("empty", "tom")}`;
  const spot = scene.spot("centre");
  const shown = centre
    .slice(-3)
    .map((/** @type {string} */ card) => cardFace(card, { key: card, ...(card === top && TOP) }));
  return h(
    ".middle",
    null,
    h(
      ".barrel-top",
      { class: !places.length && "hand-phase" },
      places.length > 0 && ring(scene),
      h(
        "button.centre.stack",
        {
          ...spot,
          class: `${spot.class} ${scene.legal.includes("take") ? "good" : ""}`,
          "data-at": "centre",
          "aria-label": label,
        },
        h("span.slot"),
        shown,
      ),
      top && h("p.needs", { "aria-hidden": true }, suitName(top[1])),
      shout(scene),
    ),
    places.length > 0 && scene.autoButton,
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function hand(scene, number) {
  /** @type {string[]} */
  const cards = scene.view.hand;
  const suits = SUITS.map((suit) => ofSuit(cards, suit)).filter((suit) => suit.length);
  const grouped = cards.length > MOST_SIDE_BY_SIDE;
  const groups = grouped ? suits : suits.flat().map((card) => [card]);
  const group = (/** @type {string[]} */ pile) => {
    const top = pile[pile.length - 1];
    const spot = scene.spot(top);
    const advised = pile.some((card) => scene.spot(card).class.includes("advised"));
    const good = scene.legal.includes(top);
    const name = grouped ? `${suitName(top[1])}, ${cardCount(pile.length)}` : cardName(top);
    return h(
      "button.suit",
      {
        ...spot,
        key: grouped ? top[1] : top,
        class: [spot.class, good && "good", grouped && advised && "advised"].filter(Boolean).join(" "),
        "data-at": pile.map((card) => `${number}:${card}`).join(" "),
        "aria-label": `${t("Hand", "Hånd")}: ${name}${good ? t(", can be laid", ", kan legges") : ""}`,
      },
      pile.slice(-MOST_FANNED).map((card) => cardFace(card, { key: card, ...(card === top && TOP) })),
      grouped && h("b.count", null, pile.length),
    );
  };
  const empty = h("p.no-cards", null, t("You have no cards.", "Du har ingen kort."));
  return h(
    ".hand",
    {
      role: "group",
      "aria-label": `${t("Your hand", "Hånden din")}: ${cardCount(cards.length)}`,
      class: grouped && "grouped",
    },
    scene.covered ? cards.slice(0, MOST_SIDE_BY_SIDE).map(() => cardBack()) : groups.map(group),
    !cards.length && empty,
    h("span.anchor", { "data-at": `${number}:h` }),
  );
}
