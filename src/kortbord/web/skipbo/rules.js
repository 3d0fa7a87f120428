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
import { cardCount, listOf, say, t, tc, tn } from "../lib/language.js";
import { cardFace, WILD } from "./cards.js";
import lesson from "./lesson.js";

/** @param {number[]} numbers */
const cards = (...numbers) => numbers.map((card) => cardFace(card));
/** @param {number} top */
const stock = (top) => heap(t("Stock"), backs(1), cards(top));
/** @param {number[]} numbers */
const hand = (...numbers) => heap(t("Hand"), numbers.length ? cards(...numbers) : emptyPlace);
/** @param {number[]} numbers */
const build = (...numbers) => heap(t("Build pile"), numbers.length ? cards(...numbers) : emptyPlace);
/** @param {number[]} numbers */
const discard = (...numbers) => heap(t("Discard pile"), cards(...numbers));
const drawPile = () => heap(t("Draw pile"), backs(2));
/** @param {number} size */
const stockOf = (size) => heap(cardCount(size), backs(1), cards(7));

/** @type {(table: Table) => RuleSection} */
function thisTable({ rules, seats, settings, lesson: isLesson }) {
  const eachSeat = () =>
    seats.map(({ name }, seat) =>
      t("{name}: {cards}", { name: say(name), cards: cardCount(rules.stock[seat]) }),
    );
  const stocks = Array.isArray(rules.stock)
    ? t("The stocks are of different sizes. {sizes}.", { sizes: listOf(eachSeat()) })
    : tn("Each stock has {n} card.", "Each stock has {n} cards.", rules.stock);
  const sizes = [...new Set([rules.stock].flat())];
  const target = settings.match?.target;
  return {
    title: t("At this table"),
    points: [
      [isLesson ? t("This is a lesson, with very short stocks.") : stocks, sizes.slice(0, 3).map(stockOf)],
      rules.partners && partners(""),
      target
        ? scoring(tn("You play a match to {n} point.", "You play a match to {n} points.", target))
        : null,
    ],
  };
}

/** @type {(lead: string) => Rule} */
const partners = (lead) => [
  `${lead} ${t(
    "Partners sit opposite each other. You may also build from your partner’s stock and discard piles, but discard only on your own. A team wins when both its stocks are empty.",
  )}`,
  faces("grandma"),
  stock(4),
  arrow,
  build(2, 3),
];

/** @type {(lead: string) => Rule} */
const scoring = (lead) => [
  `${lead} ${t("A winner gets 25 points, and 5 for each card left in the losers’ stocks.")}`,
  winner,
  stockOf(2),
  arrow,
  "25 + 10",
];

/** @returns {RuleSection} */
const goal = () => ({
  title: t("The goal"),
  points: [
    [
      t(
        "Your stock is the pile that you are dealt, with only its top card face up. Be the first to empty it. The cards in your hand do not count.",
      ),
      stock(7),
      arrow,
      heap(t("Empty!"), emptyPlace),
      winner,
    ],
  ],
});

/** @returns {RuleSection} */
const turn = () => ({
  title: tc("rules", "Your turn"),
  points: [
    [t("Draw until you hold five cards. Kortbord does it for you."), drawPile(), arrow, hand(2, 4, 7, 9, 12)],
    [
      t(
        "Build on the four shared piles, from 1 up to 12. Use the top of your stock, your hand, or the top of your discard piles.",
      ),
      stock(4),
      arrow,
      build(1, 2, 3),
    ],
    [
      t("End the turn by putting one hand card on any of your four discard piles."),
      hand(9),
      arrow,
      discard(11, 10),
    ],
  ],
});

/** @type {(table?: Table) => RuleSection} */
const goodToKnow = (table) => ({
  title: t("Good to know"),
  points: [
    [t("The deck has twelve of each number and 18 wilds. The colours mean nothing."), cards(1, 5, 12, WILD)],
    [
      t("A wild (the golden card) stands for any number."),
      cards(WILD),
      arrow,
      cards(3, 4),
      cardFace(WILD, {}, 5),
    ],
    [t("Only a 1 or a wild opens a pile."), cards(1, WILD), arrow, build()],
    [t("A pile that reaches 12 is set aside, and its place is free."), build(10, 11, 12), arrow, build()],
    [
      t("If you build your whole hand, you draw five and go on. Discarding your last card draws nothing."),
      hand(),
      arrow,
      hand(1, 3, 6, 8, WILD),
    ],
    [
      t("A stock card is never discarded, and nothing moves between discard piles."),
      stock(7),
      never,
      discard(9, 8),
    ],
    !table && [
      t("Two to six play, or more in teams. Each stock has 30 cards, or 20 with five or six players."),
      faces("girl", "grandpa", "fox"),
      stockOf(30),
    ],
  ],
});

/** @returns {RuleSection} */
function advice() {
  const pictures = [
    [stock(4), arrow, build(2, 3)],
    [hand(11), never, discard(3)],
    [hand(8), arrow, discard(8, 8)],
    [stock(7), arrow, cards(4, 5), cardFace(WILD, {}, 6)],
    [faces("fox"), stock(7), never, build(6, 7, 8)],
  ];
  return {
    title: t("Five pieces of advice"),
    points: lesson.farewell().map((tip, at) => [tip, pictures[at]]),
  };
}

/** @type {(lead: string) => Rule} */
const endsWhenStuck = (lead) => [
  `${lead} ${t("When everyone has passed in a row, the smallest stock wins. A tie is shared.")}`,
  stockOf(9),
  stockOf(2),
  winner,
];

/** @type {(table?: Table) => RuleSection} */
const rulings = (table) => ({
  title: t("Kortbord’s rulings"),
  lead: t("Where the published rules are silent, we play like this."),
  points: [
    [
      t(
        "When a card is needed and the draw pile is empty, the set-aside piles are shuffled into a new one. If there are none, you play on with fewer cards.",
      ),
      heap(t("Set aside"), cards(11, 12)),
      arrow,
      drawPile(),
    ],
    [
      t("With an empty hand and nothing to draw, you may still build, and then you pass."),
      hand(),
      heap(t("Draw pile"), emptyPlace),
      arrow,
      t("Pass"),
    ],
    table?.rules.stuck === "ends"
      ? endsWhenStuck("")
      : [
          t(
            "When everyone has passed in a row, all discard and build piles are gathered and shuffled into a new draw pile. If the table is stuck again after three gatherings with no stock card built, the smallest stock wins. A tie is shared.",
          ),
          discard(9, 8),
          build(2, 3),
          arrow,
          drawPile(),
        ],
    [
      t("Play goes clockwise, and you get your hand on your first turn. You may hold back a card that fits."),
      clockwise,
    ],
    [
      t("Anyone may look through the discard, build and set-aside piles: tap them."),
      finger,
      discard(8),
      arrow,
      cards(3, 11, 8),
    ],
  ],
});

/** @type {(table?: Table) => RuleSection} */
const options = (table) => ({
  title: t("Options for the table"),
  points: [
    [
      t(
        "Smaller stocks make a shorter game. Each player can have their own size, so that a child has an even chance.",
      ),
      faces("girl"),
      stockOf(10),
      faces("man"),
      stockOf(20),
    ],
    !table?.rules.partners && partners(t("With 4, 6 or 8 seats you can play with partners.")),
    table?.rules.stuck !== "ends" && endsWhenStuck(t("You can play without gathering.")),
    [
      t("A shared seat: several people see one hand, and any of them moves."),
      faces("boy", "grandma"),
      hand(2, 7, 12),
    ],
    !table?.settings.match &&
      scoring(t("A match goes to 500 points, or another target, and the deal moves on each game.")),
  ],
});

const story = () => [
  {
    title: t("Where it comes from"),
    lead: t(
      "The American Minnie Hazel Bowman, called “Skip”, made Skip-Bo from Spite and Malice, an older game for ordinary cards. She began to sell it in the 1960s, and today it belongs to Mattel.",
    ),
  },
  {
    title: t("The name"),
    lead: t("Skip-Bo is Mattel’s trademark. Kortbord is not connected with Mattel, and draws its own cards."),
  },
];

/** @type {GameRules} */
export default {
  sections: (table) => [
    goal(),
    turn(),
    ...(table ? [thisTable(table)] : []),
    goodToKnow(table),
    advice(),
    rulings(table),
    options(table),
    ...story(),
  ],
};
