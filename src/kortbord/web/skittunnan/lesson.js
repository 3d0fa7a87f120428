// The words of the lesson. They follow the cards, whichever the learner picks.

import { t } from "../lib/language.js";
import { ofSuit, suitName } from "./cards.js";

/** @param {View} view */
function watching({ ring }) {
  return ring.length
    ? t(
        "Now the bot picks until it hits. Its misses stay in its hand.",
        "Nå trekker roboten til den treffer. Bomkortene må den beholde.",
      )
    : t(
        "Now the bot must follow your suit, or take up the card.",
        "Nå må roboten følge fargen din, eller ta opp kortet.",
      );
}

/** @type {GameLesson["step"]} */
function step(view, legal, log) {
  if (view.turn !== view.seat) return { text: watching(view) };
  if (!legal.length) return { text: t("Well done!", "Bra!") };
  const { step: stage, ring, centre, hand } = view;
  if (stage === "free" || !centre.length) {
    const plenty = (/** @type {string} */ card) => ofSuit(hand, card[1]).length;
    return {
      move: [...legal].sort((a, b) => plenty(b) - plenty(a))[0],
      text: t(
        "You matched the suit! Now lay any card on top. The next player must find that card’s suit.",
        "Du traff fargen! Legg nå hvilket kort du vil oppå. Nestemann må finne fargen til det kortet.",
      ),
    };
  }
  const suit = suitName(centre.at(-1)[1]);
  /** @type {Record<string, string>} */
  const picking = {
    opening: t(
      `We join a game near its end. Get rid of your cards to win! The centre shows ${suit}: tap a card in the ring and hope for the same suit.`,
      `Vi hopper inn mot slutten. Bli kvitt kortene dine, så vinner du! Midtkortet er ${suit}: trykk på et kort i ringen og håp på samme farge.`,
    ),
    start: t(
      `Only the suit counts, and the centre shows ${suit}. Tap a card in the ring and hope for ${suit}.`,
      `Bare fargen teller, og midtkortet er ${suit}. Trykk på et kort i ringen og håp på ${suit}.`,
    ),
    missed: t(
      `A miss: that card stays in your hand. Keep picking until you get ${suit}.`,
      `Bom! Det kortet må du beholde. Trekk videre til du får ${suit}.`,
    ),
    extra: t(
      "A direct hit! You have no card to lay on top, so pick one more. It goes straight on the centre.",
      "Direktetreff! Du har ikke noe kort å legge oppå, så trekk ett til. Det går rett på midten.",
    ),
  };
  if (ring.length) return { text: picking[log.length ? stage : "opening"], move: legal[0] };
  return {
    move: legal[0],
    text: legal.includes("take")
      ? t(
          `The ring is empty and you have no ${suit}, so you must take up the centre card.`,
          `Ringen er tom, og du har ikke ${suit}. Da må du ta opp midtkortet.`,
        )
      : t(
          `The ring is empty, so now you play from your hand, and the first with no cards wins. Lay one of your ${suit}.`,
          `Ringen er tom. Nå spiller du fra hånden, og den første uten kort vinner. Legg en ${suit}.`,
        ),
  };
}

/** @type {GameLesson} */
export default {
  step,
  farewell: () => [
    t(
      "Pick until you hit the suit, then lay any card.",
      "Trekk til du treffer fargen, og legg så et valgfritt kort.",
    ),
    t("With the ring empty: follow suit, or take up.", "Når ringen er tom: følg farge, eller ta opp."),
    t("Keep a card of every suit as long as you can.", "Behold et kort i hver farge så lenge du kan."),
  ],
};
