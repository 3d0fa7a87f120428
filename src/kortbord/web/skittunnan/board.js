// The Skittunnan table: the other seats, the ring round the centre, and your hand.

import { cardBack } from "../board/flights.js";
import { handPlaces } from "../board/hand.js";
import { withPlaces } from "../board/scene.js";
import { bubble, classes, edges, nameTag, otherSeats, ownTag, seatLabel } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { cardCount, t, tn } from "../lib/language.js";
import { cardFace, cardName, isPick, ofSuit, pip, placesOf, suitName, SUITS } from "./cards.js";

const RING_PLACES = 51;
const HAND_TURNS_PER_SEAT = 30;
const WARNING_ROUNDS = 8;
const MOST_IN_ONE_ROW = 9;
const MOST_SHRUNK_FOR = 18;
const MOST_BACKS = 10;
const MOST_LAID_IN_A_TURN = 2;
const TOP = { class: "top" };

/** @typedef {import("../board/scene.js").PlacedScene} PlacedScene */
/** @typedef {{card: string, isGap: boolean}} HandPlace */

/** @type {GamePlay["board"]} */
export function board(unplaced) {
  const scene = withPlaces(unplaced, placesOf);
  const { view } = scene;
  const seats = otherSeats(scene).map((seat) => otherSeat(scene, seat));
  const mostColumns = !view.open ? 5 : seats.length > 3 ? 2 : 1;
  const columns = Math.ceil(seats.length / Math.ceil(seats.length / mostColumns));
  const eachSide = Math.floor((seats.length + 1) / 3);
  const isMidTurn =
    scene.turn === view.seat && !scene.covered && (view.step !== "start" || !scene.legal.length);
  const places = handPlaces(/** @type {string[]} */ (view.hand), isMidTurn);
  return h(
    ".board.skittunnan",
    {
      class: classes(
        view.seat === null && "watching",
        view.open && "open",
        columns > 2 && "crowded",
        seats.length <= 4 && "few",
        places.length > MOST_IN_ONE_ROW && !scene.covered && "two-rows",
        scene.dealing && "dealing",
      ),
      style: { "--columns": columns },
    },
    h(
      ".others",
      // With every hand open it may scroll, which the keyboard must be able to do too.
      view.open && { tabindex: 0, role: "group", "aria-label": t("Players") },
      edges(seats, eachSide),
    ),
    middle(scene),
    scene.prompt,
    view.seat !== null && [hand(scene, view.seat, places), ownTag(scene)],
  );
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 */
function otherSeat(scene, number) {
  const count = scene.view.hands[number];
  /** @type {string[] | undefined} */
  const open = scene.view.open && SUITS.flatMap((suit) => ofSuit(scene.view.open[number], suit));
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
      h("span.backs", scene.at(`${number}:h`), count ? backs : h("span.slot")),
      h("b", null, count),
    ),
    open &&
      h(
        "span.spread",
        null,
        open.map((card) => h("span.stack", scene.at(`${number}:${card}`), cardFace(card, TOP, true))),
      ),
  );
}

/** @param {PlacedScene} scene */
function ring(scene) {
  const { ring: places, lifted } = scene.view;
  const card = (/** @type {number} */ place) => {
    const spot = scene.spot(`r${place}`);
    // A little uneven, like a ring laid by hand.
    const style = { "--round": (place - 1) / RING_PLACES, "--lean": `${((place * 7) % 9) - 4}deg` };
    return cardBack({
      ...spot,
      ...scene.at(`r${place}`),
      key: place,
      style,
      class: classes(spot.class, lifted === place && "lifted"),
      "aria-hidden": true,
      "aria-pressed": null,
    });
  };
  const can = scene.legal.some(isPick);
  const isOneAskedFor = places.some((/** @type {number} */ place) =>
    scene.spot(`r${place}`).class.includes("unasked"),
  );
  const cards = cardCount(places.length);
  return h(
    "button.ring",
    {
      "data-nearest": true,
      "aria-label": can ? t("The ring: {cards}, pick one", { cards }) : `${t("The ring")}: ${cards}`,
      class: classes(can && "can", (can || lifted) && !isOneAskedFor && "lit"),
    },
    places.map(card),
  );
}

/** @param {Scene} scene */
function shout({ last, view }) {
  const words = { miss: t("Miss"), hit: t("Hit!"), direct_hit: t("Direct hit!") }[last?.kind ?? ""];
  const left = HAND_TURNS_PER_SEAT * view.hands.length - view.hand_turns;
  const endIsNear = left <= WARNING_ROUNDS * view.hands.length;
  const phase = endIsNear ? tn("{n} turn left", "{n} turns left", left) : t("The ring is empty.");
  return [
    words && h("p.shout", { key: `shout${last?.seq}`, class: last?.kind }, words),
    !view.ring.length && h("p.phase", null, phase),
  ];
}

/** @param {PlacedScene} scene */
function middle(scene) {
  const { centre, ring: places } = scene.view;
  const top = centre.at(-1);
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
          ...scene.at("centre"),
          class: classes(spot.class, scene.legal.includes("take") && "good"),
          "data-catches": true,
          "aria-label": `${t("Centre")}: ${top ? cardName(top) : t("empty")}`,
        },
        top ? shown : h("span.slot"),
      ),
      top && h("p.needs", { "aria-hidden": true, class: `suit-${top[1]}` }, pip(top[1]), suitName(top[1])),
      shout(scene),
    ),
    places.length > 0 && scene.autoButton,
  );
}

/**
 * The cards of one suit, which overlap as far as they must. With large cards, the spare ones are only counted.
 * @param {PlacedScene} scene
 * @param {string} suit
 * @param {HandPlace[]} places
 */
function suitInHand(scene, suit, places) {
  const marks = (/** @type {string} */ card) => scene.spot(card).class;
  const need = (/** @type {HandPlace} */ { card, isGap }) =>
    isGap ? 2 : Number(marks(card).includes("advised"));
  const spare = [...places].sort((a, b) => need(a) - need(b)).slice(0, -MOST_LAID_IN_A_TURN);
  const strip = (/** @type {HandPlace} */ place) => {
    const { card, isGap } = place;
    const good = scene.legal.includes(card);
    const label = t("Hand: {card}", { card: cardName(card) });
    const props = {
      ...scene.spot(card),
      ...scene.at(`${scene.view.seat}:${card}`),
      class: classes(marks(card), good && "good"),
      "aria-label": good ? t("{card}, can be laid", { card: label }) : label,
    };
    return h(
      "span.strip",
      { key: card, class: classes(isGap && "gap", spare.includes(place) && "spare") },
      isGap ? cardBack() : h("button", props, cardFace(card, TOP)),
    );
  };
  const isLit =
    places.some(({ card }) => scene.legal.includes(card)) &&
    !places.some(({ card }) => marks(card).includes("unasked"));
  return h(
    ".suit",
    { key: suit, class: isLit && "lit", style: { "--count": places.length } },
    places.map(strip),
    spare.length > 0 && h("b.spare-count", { "aria-hidden": true }, `+${spare.length}`),
  );
}

/**
 * @param {PlacedScene} scene
 * @param {number} number
 * @param {HandPlace[]} places
 */
function hand(scene, number, places) {
  const count = scene.view.hand.length;
  const group = (/** @type {string} */ suit) => {
    const own = places.filter(({ card }) => card[1] === suit);
    return own.length > 0 && suitInHand(scene, suit, own);
  };
  const backs = places.slice(0, MOST_BACKS).map(() => h("span.strip", null, cardBack()));
  return h(
    ".hand",
    {
      role: "group",
      "aria-label": `${t("Your hand")}: ${cardCount(count)}`,
      style: { "--cards": Math.min(places.length, MOST_SHRUNK_FOR) },
      "data-spot": "hand",
      "data-catches": true,
      "data-takes-focus": true,
      tabindex: -1,
      class: scene.spot("hand").class.includes("target") && "target",
    },
    scene.covered && places.length > 0
      ? h(".suits", null, h(".suit.covered", { style: { "--count": backs.length } }, backs))
      : [SUITS.slice(0, 2), SUITS.slice(2)].map((pair) => h(".suits", null, pair.map(group))),
    !places.length && h("p.no-cards", null, t("You have no cards.")),
    h("span.anchor", scene.at(`${number}:h`)),
    bubble(scene, number),
  );
}
