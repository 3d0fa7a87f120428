import { t } from "../lib/language.js";

const published = () => [
  {
    title: t("The goal", "Målet"),
    lead: t(
      "Be the first with an empty hand once the ring is empty. For 2–10 players. 51 cards lie face down in a ring round one centre card, and only the suits count.",
      "Bli først til å ha tom hånd når ringen er tom. For 2–10 spillere. 51 kort ligger med baksiden opp i en ring rundt ett midtkort, og bare fargene teller.",
    ),
    points: [],
  },
  {
    title: t("While the ring has cards", "Så lenge ringen har kort"),
    points: [
      t(
        "Pick cards from the ring until one has the centre card’s suit. That is a hit, and it goes on the centre. Misses stay in your hand.",
        "Trekk kort fra ringen til du får samme farge som midtkortet. Det er et treff, og kortet legges på midten. Bomkortene beholder du på hånden.",
      ),
      t(
        "Then lay any card from your hand on top. It sets the next suit.",
        "Legg så et valgfritt kort fra hånden oppå. Det bestemmer neste farge.",
      ),
      t(
        "A hit with your first pick is a direct hit. With no card to lay, you pick one more, and it goes on the centre whatever it is.",
        "Treffer du på første forsøk, er det direktetreff. Har du ikke noe kort å legge, trekker du ett til, og det går på midten uansett farge.",
      ),
      t(
        "A direct hit with the ring’s last card ends the turn, and wins if your hand is empty. Other tables may play this differently.",
        "Direktetreff med det siste kortet i ringen avslutter turen, og du vinner hvis hånden er tom. Andre kan ha en annen husregel her.",
      ),
    ],
  },
  {
    title: t("When the ring is empty", "Når ringen er tom"),
    points: [
      t(
        "Lay a card of the centre’s suit, and then any card.",
        "Legg et kort i midtkortets farge, og så et valgfritt kort.",
      ),
      t(
        "With no card of that suit, take up the centre card and lay nothing.",
        "Har du ikke fargen, tar du opp midtkortet og legger ingenting.",
      ),
      t(
        "The first empty hand wins. Each card that the others have left is one metre down the barrel.",
        "Første tomme hånd vinner. Hvert kort de andre sitter igjen med, er én meter ned i tønna.",
      ),
    ],
  },
];

const rulings = () => ({
  title: t("Kortbord’s rulings", "Kortbords tolkninger"),
  lead: t(
    "Where the published rules are silent, we play like this.",
    "Der de trykte reglene ikke sier noe, spiller vi slik.",
  ),
  points: [
    t(
      "Play goes clockwise. Suit means spades, hearts, diamonds or clubs, not red or black. Nobody else sees your misses.",
      "Turen går med klokka. Farge betyr spar, hjerter, ruter eller kløver, ikke rødt eller svart. Ingen andre ser bomkortene dine.",
    ),
    t(
      "After a direct hit you lay a hand card if you have one.",
      "Etter direktetreff legger du et kort fra hånden hvis du har et.",
    ),
    t(
      "If the ring’s last card is a miss, you keep it and the turn ends. If it hits after misses, you lay a card as usual.",
      "Er det siste kortet i ringen en bom, beholder du det, og turen er over. Treffer det etter bom, legger du et kort som vanlig.",
    ),
    t(
      "When the ring runs out, the first empty hand wins, counting clockwise from the player who just moved.",
      "Når ringen blir tom, vinner første tomme hånd, regnet med klokka fra den som nettopp spilte.",
    ),
    t(
      "You must follow suit if you can, and lay the second card if you have one.",
      "Du må følge farge hvis du kan, og legge det andre kortet hvis du har et.",
    ),
    t(
      "If the centre is empty, you lay one card and that is all. With no card either, you win.",
      "Er midten tom, legger du ett kort, og det er hele turen. Har du heller ingen kort, vinner du.",
    ),
    t(
      "After 30 hand turns each, the game stops and the fewest cards wins. A tie is shared.",
      "Etter 30 håndturer hver stopper spillet, og den med færrest kort vinner. Står det likt, deles seieren.",
    ),
    t(
      "Anyone may look through the centre pile: tap it.",
      "Alle kan se gjennom bunken i midten: trykk på den.",
    ),
  ],
});

const options = () => ({
  title: t("Options for the table", "Valg ved bordet"),
  points: [
    t(
      "Empty hands must take up: you win only by ending your own turn with no cards. Best from six players up.",
      "Tomme hender må ta opp: du vinner bare ved å avslutte din egen tur uten kort. Best fra seks spillere og oppover.",
    ),
    t(
      "Always pick again after a direct hit, even with cards in your hand.",
      "Trekk alltid på nytt etter direktetreff, også når du har kort på hånden.",
    ),
    t(
      "Open from the hand: while the ring has cards, you may follow suit from your hand instead of picking.",
      "Åpne fra hånden: mens ringen har kort, kan du følge farge fra hånden i stedet for å trekke.",
    ),
    t(
      "A match is a set number of games. The fewest metres wins or, with metres off, the most games won.",
      "En kamp er et fast antall omganger. Færrest meter vinner, eller flest seire hvis dere ikke teller meter.",
    ),
  ],
});

/** @type {GameRules} */
export default { sections: () => [...published(), rulings(), options()] };
