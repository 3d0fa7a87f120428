// A closer look at the piles, all of which are public.

import { h } from "../lib/dom.js";
import { cardCount, say, t } from "../lib/language.js";
import { openSheet, toast } from "../lib/screen.js";
import { cardFace, cardName, partnerOf } from "./cards.js";

/**
 * @param {string} title
 * @param {number[]} cards bottom to top
 */
function pileRow(title, cards) {
  const items = cards.map((card) =>
    h("li", null, cardFace(card, { role: "img", "aria-label": cardName(card) })),
  );
  return [
    h("h3.pile-title", null, `${title} · ${cards.length ? cardCount(cards.length) : t("empty", "tom")}`),
    cards.length > 0 && h("ol.spread", null, items.reverse()),
  ];
}

const order = () => h("small", null, t("The top card comes first.", "Det øverste kortet står først."));

/**
 * @param {Scene} scene
 * @param {number} number
 */
function seatSheet({ view, seats }, number) {
  const { stock, hand, discards } = view.seats[number];
  const summary = t(
    `${cardCount(stock)} left in the stock, ${hand} in the hand.`,
    `${stock} kort igjen i stokken, ${hand} på hånden.`,
  );
  return {
    title: say(seats[number].name),
    body: [
      h("p", null, summary, order()),
      view.open && pileRow(t("Stock", "Stokk"), view.open[number].stock),
      discards.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
        pileRow(`${t("Discard pile", "Kastebunke")} ${index + 1}`, pile),
      ),
    ],
  };
}

/** @param {Scene} scene */
const middleSheet = ({ view }) => ({
  title: t("Build piles", "Byggebunker"),
  body: [
    order(),
    view.build.map((/** @type {number[]} */ pile, /** @type {number} */ index) =>
      pileRow(`${t("Build pile", "Byggebunke")} ${index + 1}`, pile),
    ),
    pileRow(t("Set aside", "Lagt til side"), view.completed),
    view.drawPile && pileRow(t("Draw pile", "Trekkbunke"), view.drawPile),
  ],
});

/** @param {number} card */
const whenItFits = (card) =>
  card === 1
    ? t("Your 1 fits when a build pile is empty.", "1-eren din passer når en byggebunke er tom.")
    : t(
        `Your ${card} fits when a build pile reaches ${card - 1}.`,
        `${card}-eren din passer når en byggebunke har kommet til ${card - 1}.`,
      );

/** @type {GamePlay["inspect"]} */
export function inspect(spot, scene) {
  const { view, legal } = scene();
  const me = Number(view.seat);
  // On your own turn, a tap on the stock is a wish to play it.
  const waiting = spot === "s" && legal.length > 0 && view.seats[me].stock_top;
  if (waiting) toast(whenItFits(waiting));
  else if (/^(b\d|completed)/.test(spot)) openSheet(() => middleSheet(scene()));
  else if (spot.startsWith("seat")) openSheet(() => seatSheet(scene(), Number(spot.slice(4))));
  else if (spot[0] !== "h")
    openSheet(() => seatSheet(scene(), spot[0] === "p" ? Number(partnerOf(view, me)) : me));
}
