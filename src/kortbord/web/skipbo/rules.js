import { t } from "../lib/language.js";
import lesson from "./lesson.js";

const published = () => [
  {
    title: t("The goal", "Målet"),
    lead: t(
      "Be the first to empty your stock. The cards in your hand do not count. For 2–6 players, and more in teams.",
      "Bli først til å tømme stokken din. Kortene på hånden teller ikke. For 2–6 spillere, og flere på lag.",
    ),
    points: [],
  },
  {
    title: t("Your turn", "Turen din"),
    points: [
      t(
        "Draw until you hold five cards. Kortbord does it for you.",
        "Trekk til du har fem kort. Det gjør Kortbord for deg.",
      ),
      t(
        "Build on the four shared piles, from 1 up to 12. Use the top of your stock, your hand, or the top of your discard piles.",
        "Legg kort på de fire felles byggebunkene, fra 1 og opp til 12. Bruk det øverste kortet i stokken, kort fra hånden eller det øverste i kastebunkene dine.",
      ),
      t(
        "End the turn by putting one hand card on any of your four discard piles.",
        "Avslutt turen med å kaste ett kort fra hånden på en av de fire kastebunkene dine.",
      ),
    ],
  },
  {
    title: t("Good to know", "Greit å vite"),
    points: [
      t(
        "The deck has twelve of each number and 18 wilds. Each stock has 30 cards, or 20 with five or six players, and only the top one is seen.",
        "Kortstokken har tolv av hvert tall og 18 jokere. Hver stokk har 30 kort, eller 20 når dere er fem eller seks, og bare det øverste synes.",
      ),
      t(
        "A wild (the golden card) stands for any number. Only a 1 or a wild opens a pile. The colours mean nothing.",
        "En joker (gullkortet) kan være hvilket som helst tall. Bare en 1-er eller en joker starter en bunke. Fargene betyr ingenting.",
      ),
      t(
        "A pile that reaches 12 is set aside, and its place is free.",
        "En bunke som når 12, legges til side, og plassen blir ledig.",
      ),
      t(
        "If you build your whole hand, you draw five and go on. Discarding your last card draws nothing.",
        "Legger du hele hånden, trekker du fem nye og fortsetter. Kaster du det siste kortet, trekker du ikke.",
      ),
      t(
        "A stock card is never discarded, and nothing moves between discard piles.",
        "Kort fra stokken kan aldri kastes, og ingenting flyttes mellom kastebunkene.",
      ),
      t("The game ends the moment a stock is empty.", "Omgangen er ferdig i det øyeblikket en stokk er tom."),
    ],
  },
  { title: t("Five pieces of advice", "Fem gode råd"), points: lesson.farewell() },
];

const rulings = () => ({
  title: t("Kortbord’s rulings", "Kortbords tolkninger"),
  lead: t(
    "Where the published rules are silent, we play like this.",
    "Der de trykte reglene ikke sier noe, spiller vi slik.",
  ),
  points: [
    t(
      "Play goes clockwise, and you get your hand on your first turn. You may hold back a card that fits.",
      "Turen går med klokka, og du får hånden din på din første tur. Du kan la være å legge et kort som passer.",
    ),
    t(
      "When a card is needed and the draw pile is empty, the set-aside piles are shuffled into a new one. If there are none, you play on with fewer cards.",
      "Når noen skal trekke og trekkbunken er tom, stokkes de fulle bunkene til en ny. Finnes det ingen, spiller du videre med færre kort.",
    ),
    t(
      "With an empty hand and nothing to draw, you may still build, and then you pass.",
      "Har du tom hånd og ingenting å trekke, kan du fortsatt legge kort, og så står du over.",
    ),
    t(
      "When everyone has passed in a row, the smallest stock wins. A tie is shared.",
      "Når alle har stått over etter hverandre, vinner den minste stokken. Står det likt, deles seieren.",
    ),
    t(
      "Anyone may look through the discard, build and set-aside piles: tap them.",
      "Alle kan se gjennom kastebunker, byggebunker og fulle bunker: trykk på dem.",
    ),
  ],
});

const options = () => ({
  title: t("Options for the table", "Valg ved bordet"),
  points: [
    t("Stocks of 1–30 cards. Ten makes a short game.", "Stokker på 1–30 kort. Ti gir et kort spill."),
    t(
      "Partners, with 4, 6 or 8 seats: you may also build from your partner’s stock and discard piles, but discard only on your own. A team wins when both stocks are empty.",
      "Makkere, med 4, 6 eller 8 plasser: du kan også legge fra makkerens stokk og kastebunker, men kaster bare på dine egne. Laget vinner når begge stokkene er tomme.",
    ),
    t(
      "A shared seat: several people see one hand, and any of them moves.",
      "Delt plass: flere ser samme hånd, og hvem som helst av dem kan spille.",
    ),
    t(
      "A match: a winner gets 25 points, and 5 for each card left in the losers’ stocks. First to 500, or another target. The deal moves on each game.",
      "Kamp: vinneren får 25 poeng, pluss 5 for hvert kort som er igjen i tapernes stokker. Først til 500, eller et annet mål. Ny spiller begynner hver omgang.",
    ),
  ],
});

const trademark = () => ({
  title: t("The name", "Navnet"),
  lead: t(
    "Skip-Bo is Mattel’s trademark. Kortbord is not connected with Mattel, and draws its own cards.",
    "Skip-Bo er Mattels varemerke. Kortbord har ingen tilknytning til Mattel og tegner sine egne kort.",
  ),
  points: [],
});

/** @type {GameRules} */
export default { sections: () => [...published(), rulings(), options(), trademark()] };
