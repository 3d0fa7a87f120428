import {
  arrow,
  backs,
  clockwise,
  emptyPlace,
  faces,
  finger,
  heap,
  never,
  winner,
} from "../board/pictures.js";
import { t, tn } from "../lib/language.js";
import { cardFace } from "./cards.js";

/** @param {string[]} names */
const cards = (...names) => (names.length ? names.map((card) => cardFace(card, {}, true)) : emptyPlace);
/** @param {string[]} names */
const hand = (...names) => heap(t("Hand"), cards(...names));
/** @param {string[]} names */
const centre = (...names) => heap(t("Centre"), cards(...names));
/** @param {number} count */
const ring = (count) => heap(t("The ring"), count ? backs(count) : emptyPlace);

/** @returns {RuleSection} */
const goal = () => ({
  title: t("The goal"),
  points: [
    [
      t(
        "Be the first with an empty hand once the ring is empty. For 2–10 players. 51 cards lie face down in a ring round one centre card, and only the suits count.",
      ),
      ring(0),
      hand(),
      arrow,
      winner,
    ],
  ],
});

/** @returns {Rule} */
const picksUp = () => [
  t(
    "You win only by ending your own turn with no cards. Whoever has none when the ring runs out must take up a card.",
  ),
  ring(0),
  centre("9D"),
  arrow,
  hand(),
];
/** @returns {Rule} */
const emptyWins = () => [
  t("When the ring runs out, the first empty hand wins, counting clockwise from the player who just moved."),
  ring(0),
  hand(),
  arrow,
  winner,
];
/** @returns {Rule} */
const picksAgain = () => [
  t("Always pick again after a direct hit, even with cards in your hand."),
  ring(3),
  arrow,
  centre("KH", "4H", "7C"),
];
/** @returns {Rule} */
const opensFromHand = () => [
  t("Open from the hand: while the ring has cards, you may follow suit from your hand instead of picking."),
  ring(3),
  hand("4H"),
  arrow,
  centre("KH"),
];
/** @param {number} metres */
const down = (metres) => t("{metres} m", { metres });
/** @type {(text: string, metres: boolean) => Rule} */
const totals = (text, metres) => [
  text,
  faces("grandpa"),
  metres ? down(9) : winner,
  faces("girl"),
  metres ? down(4) : winner,
  winner,
];

/** @type {(table: Table) => RuleSection} */
function thisTable({ rules, settings: { match, metres } }) {
  const length =
    match?.games && tn("You play a match of {n} game.", "You play a match of {n} games.", match.games);
  const aim = metres ? t("The fewest metres in all wins it.") : t("The most wins takes it.");
  return {
    title: t("At this table"),
    points: [
      rules.empty_hand === "wins" && emptyWins(),
      rules.direct_hit === "ring" && picksAgain(),
      rules.ring_hand && opensFromHand(),
      !metres && [t("Metres are not counted, only wins."), hand("3S", "QH", "JC"), never, down(3)],
      length ? totals(`${length} ${aim}`, metres) : null,
    ],
  };
}

/** @returns {RuleSection} */
const ringPhase = () => ({
  title: t("While the ring has cards"),
  points: [
    [
      t(
        "Pick cards from the ring until one has the centre card’s suit. That is a hit, and it goes on the centre.",
      ),
      ring(3),
      arrow,
      heap(t("Hit!"), cards("4H")),
      arrow,
      centre("KH"),
    ],
    [
      t("Misses stay in your hand."),
      centre("KH"),
      never,
      heap(t("Miss"), cards("8S")),
      arrow,
      hand("2C", "8S"),
    ],
    [
      t("After a hit, lay any card from your hand on top. It sets the next suit."),
      hand("8S"),
      arrow,
      centre("KH", "4H"),
    ],
    [
      t(
        "A hit with your first pick is a direct hit. With no card to lay, you pick one more, and it goes on the centre whatever it is.",
      ),
      hand(),
      ring(3),
      arrow,
      centre("KH", "4H", "7C"),
    ],
    [
      t(
        "A direct hit with the ring’s last card ends the turn, and wins if your hand is empty. Other tables may play this differently.",
      ),
      ring(1),
      arrow,
      centre("KH", "4H"),
      winner,
    ],
  ],
});

/** @type {(table?: Table) => RuleSection} */
const handPhase = (table) => ({
  title: t("When the ring is empty"),
  points: [
    [
      t("Lay a card of the centre’s suit, and then any card."),
      hand("5D", "JC"),
      arrow,
      centre("9D", "5D", "JC"),
    ],
    [
      t("With no card of that suit, take up the centre card and lay nothing."),
      centre("9D"),
      arrow,
      hand("3S", "JC", "9D"),
    ],
    [t("The first to get rid of all their cards wins."), hand("5D"), arrow, hand(), winner],
    table?.settings.metres !== false && [
      t("Each card that the others have left is one metre down the barrel."),
      hand("3S", "QH", "JC"),
      arrow,
      down(3),
    ],
  ],
});

/** @type {(table?: Table) => RuleSection} */
const rulings = (table) => ({
  title: t("Kortbord’s rulings"),
  lead: t("Where the published rules are silent, we play like this."),
  points: [
    [t("Suit means spades, hearts, diamonds or clubs, not red or black."), cards("6D"), never, centre("KH")],
    table?.rules.direct_hit !== "ring" && [
      t("After a direct hit you lay a hand card if you have one."),
      hand("8S"),
      arrow,
      centre("KH", "4H"),
    ],
    [
      t(
        "If the ring’s last card is a miss, you keep it and the turn ends. If it hits after misses, you lay a card as usual.",
      ),
      ring(1),
      arrow,
      hand("2C", "8S"),
    ],
    table?.rules.empty_hand !== "wins" && picksUp(),
    [
      t("You must follow suit if you can, and lay the second card if you have one."),
      hand("3S", "5D"),
      arrow,
      centre("9D", "5D", "3S"),
    ],
    [
      t("If the centre is empty, you lay one card and that is all. With no card either, you win."),
      hand("JC"),
      arrow,
      centre(),
    ],
    [t("Play goes clockwise. Nobody else sees your misses."), clockwise],
    [
      t(
        "If nobody has won when everyone has had 30 turns with the ring empty, the fewest cards wins. A tie is shared.",
      ),
      hand("3S", "QH", "JC"),
      hand("5D"),
      winner,
    ],
    [
      t("Anyone may look through the centre pile: tap it."),
      finger,
      centre("7C"),
      arrow,
      cards("KH", "4H", "7C"),
    ],
  ],
});

/** @type {(table?: Table) => RuleSection} */
const options = (table) => ({
  title: t("Options for the table"),
  lead: t("The host can choose these before the deal."),
  points: [
    table?.rules.empty_hand === "wins" ? picksUp() : emptyWins(),
    table?.rules.direct_hit !== "ring" && picksAgain(),
    !table?.rules.ring_hand && opensFromHand(),
    !table?.settings.match &&
      totals(
        t(
          "A match is a set number of games. The fewest metres wins or, with metres off, the most games won.",
        ),
        true,
      ),
  ],
});

/** @type {GameRules} */
export default {
  sections: (table) => [
    goal(),
    ringPhase(),
    handPhase(table),
    ...(table ? [thisTable(table)] : []),
    rulings(table),
    options(table),
  ],
};
