// The words of the lesson. They follow the cards, so the learner may stray and still be guided.

import { t } from "../lib/language.js";
import { aCard, handSpot, WILD } from "./cards.js";
import { reachable } from "./predict.js";

/** @type {GameLesson["step"]} */
function step(view, legal) {
  if (view.turn !== view.seat) {
    return {
      text: t(
        "Now it is the bot’s turn. It plays by the same rules.",
        "Nå er det robotens tur. Den følger de samme reglene.",
      ),
    };
  }
  const { stock, stock_top: goal } = view.seats[0];
  if (!legal.length || goal === null) return { text: t("Well done!", "Bra!") };

  const fromStock = legal.find((move) => move.startsWith("s-"));
  if (fromStock) {
    return {
      move: fromStock,
      text:
        stock === 1
          ? t(
              "This is the last card in your stock. Build it, and you win!",
              "Dette er det siste kortet i stokken. Legg det, så vinner du!",
            )
          : t(
              "The card on your stock fits! Always build that one first.",
              "Kortet på stokken din passer! Legg alltid det først.",
            ),
    };
  }
  /** @type {number[]} */
  const heights = view.build.map((/** @type {number[]} */ pile) => pile.length);
  const height = Math.max(...heights.filter((other) => other < goal), -1);
  const pile = `b${heights.indexOf(height) + 1}`;
  const cards = [...reachable(view)].filter(([spot]) => legal.includes(`${spot}-${pile}`));
  const [spot, card] = cards.find(([, value]) => value !== WILD) ?? cards[0] ?? [];
  if (spot && card !== undefined)
    return { move: `${spot}-${pile}`, text: whyBuild(spot, card, height, goal) };

  const keep = view.hand.find((/** @type {number} */ value) => value !== WILD) ?? WILD;
  const empty = view.seats[0].discards.findIndex((/** @type {number[]} */ discards) => !discards.length);
  return {
    move: `${handSpot(keep)}-d${Math.max(empty, 0) + 1}`,
    text: t(
      `You cannot reach your ${goal} yet. End your turn: put ${aCard(keep)} on one of your discard piles. You can use it later.`,
      `Du når ikke ${goal}-eren ennå. Avslutt turen: kast ${aCard(keep)} på en av kastebunkene dine. Du kan bruke kortet senere.`,
    ),
  };
}

/**
 * @param {string} spot
 * @param {number} card
 * @param {number} height
 * @param {number} goal
 */
function whyBuild(spot, card, height, goal) {
  if (card === WILD) {
    return t(
      `The golden card is a wild: it can be any number. Use it as ${aCard(height + 1)} to reach your ${goal}.`,
      `Gullkortet er en joker og kan være hvilket som helst tall. Bruk den som ${height + 1}-er for å nå ${goal}-eren din.`,
    );
  }
  if (spot[0] === "d") {
    return t(
      `The top card of a discard pile can be built too. Use the ${card} that you saved.`,
      `Det øverste kortet i en kastebunke kan også legges. Bruk ${card}-eren du sparte.`,
    );
  }
  if (card === 1) {
    return t(
      "Empty your stock to win. The piles on the green run from 1 to 12. Tap your 1, then an empty place there.",
      "Tøm stokken din for å vinne. Bunkene på det grønne går fra 1 til 12. Trykk på 1-eren og så på en tom plass der.",
    );
  }
  return card === 2
    ? t("After 1 comes 2. You can drag the card too.", "Etter 1 kommer 2. Du kan også dra kortet dit.")
    : t(
        `Each turn starts with drawing up to five cards. You have ${aCard(card)}: build it.`,
        `Hver tur starter med at du trekker til du har fem kort. Du har ${aCard(card)}. Legg den.`,
      );
}

/** @type {GameLesson} */
export default {
  step,
  farewell: () => [
    t("Play the stock first.", "Spill fra stokken først."),
    t("Think before you bury a card.", "Tenk deg om før du begraver et kort."),
    t("Stack equal numbers.", "Samle like tall i samme kastebunke."),
    t("Save wilds for freeing the stock.", "Spar jokerne til de kan frigjøre stokken."),
    t("Watch the other stocks, and block them.", "Følg med på de andres stokker, og sperr for dem."),
  ],
};
