// Skip-Bo at the table: gestures, flying cards and words.

import { cardBack } from "../board/flights.js";
import { t } from "../lib/language.js";
import { board } from "./board.js";
import { aCard, cardFace, handKey, HIGHEST, partnerOf } from "./cards.js";
import { inspect } from "./inspect.js";
import { predict } from "./predict.js";

const DRAW_AFTER_MS = 250;
const DRAW_EVERY_MS = 70;

const endsTurn = (/** @type {string} */ move) => move === "pass" || move.includes("-d");

/** @type {GamePlay["moveFlights"]} */
function moveFlights({ seat, move, card, number }, _before, after) {
  if (move === "pass") return [];
  const [from, to] = move.split("-");
  const owner = from[0] === "p" ? partnerOf(after, seat) : seat;
  const stops = [[`${owner}:${from.replace("p", "")}`, `${seat}:h`], [to[0] === "b" ? to : `${seat}:${to}`]];
  if (number !== HIGHEST) return [{ card: cardFace(card, {}, number), stops }];
  const sweep = [11, 10, 9].map((under, depth) => ({
    card: cardFace(under),
    stops: [[to], ["completed"]],
    delay: 440 + depth * 60,
  }));
  return [{ card: cardFace(card, {}, number), stops: [...stops, ["completed"]] }, ...sweep];
}

/** @type {NonNullable<GamePlay["drawFlights"]>} */
function drawFlights(before, after) {
  const seat = after.turn;
  if (after.draw === before.draw || !before.seats[seat]) return [];
  const keysOf = (/** @type {View} */ { hand }) => [...hand.keys()].map((index) => handKey(hand, index));
  const drawn =
    seat === after.seat && seat === before.seat
      ? keysOf(after).filter((key) => !keysOf(before).includes(key))
      : Array(Math.max(after.seats[seat].hand - before.seats[seat].hand, 0)).fill("h");
  return drawn.map((key, index) => ({
    card: cardBack(),
    stops: [["draw"], [`${seat}:${key}`]],
    delay: DRAW_AFTER_MS + index * DRAW_EVERY_MS,
  }));
}

/** @type {GamePlay["instruction"]} */
function instruction(_view, legal, chosen) {
  const builds = legal.filter((move) => move.includes("-b"));
  if (chosen) {
    if (!builds.some((move) => move.startsWith(`${chosen}-`))) {
      return t("Choose a discard pile. That ends your turn.", "Velg en kastebunke. Da er turen over.");
    }
    return t("Tap where the card should go.", "Trykk der kortet skal ligge.");
  }
  if (builds.some((move) => move.startsWith("s-")))
    return t("Your stock card fits!", "Stokkortet ditt passer!");
  if (legal.includes("pass")) {
    return builds.length
      ? t("Build, or pass.", "Legg kort, eller stå over.")
      : t("Nothing fits.", "Ingenting passer.");
  }
  return builds.length
    ? t("Tap a card to build or discard it.", "Trykk på et kort du vil legge eller kaste.")
    : t("Nothing fits. Tap a card to discard.", "Ingenting passer. Velg et kort å kaste.");
}

/** @type {GamePlay["tell"]} */
function tell({ kind, move, card, number, reshuffled }, name) {
  if (kind === "pass") return t(`${name} passed.`, `${name} sto over.`);
  const what = aCard(card) + (card || !number ? "" : t(` as ${number}`, ` som ${number}`));
  const source = /** @type {Record<string, string>} */ ({
    s: t(" from the stock", " fra stokken"),
    d: t(" from a discard pile", " fra en kastebunke"),
    ps: t(" from the partner’s stock", " fra makkerens stokk"),
    pd: t(" from the partner’s discards", " fra makkerens kastebunke"),
  })[move.split(/[\d-]/)[0]];
  return [
    kind === "discard"
      ? t(`${name} discarded ${what}.`, `${name} kastet ${what}.`)
      : `${name} ${t("built", "la")} ${what}${source ?? ""}.`,
    number === HIGHEST && t("The pile is full.", "Bunken er full."),
    reshuffled && t("Reshuffled.", "Kortene er stokket."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {GamePlay} */
export default {
  title: "Skip-Bo",
  oneTap: false,
  board,
  inspect,
  predict,
  moveFlights,
  drawFlights,
  instruction,
  tell,
  waits: endsTurn,
  routes: (legal) =>
    legal.flatMap((move) => {
      const [from, to] = move.split("-");
      return to ? { move, from, to } : [];
    }),
  attempt: (from, to) => (to && /^(b|p?d)\d/.test(to) ? `${from}-${to}` : null),
  buttonMove: (legal) => (legal.includes("pass") ? { move: "pass", label: t("Pass", "Stå over") } : null),
  warning(move, legal) {
    if (!endsTurn(move)) return null;
    if (legal.some((other) => other.startsWith("s-"))) {
      return t("Your stock card can be built now.", "Du kan legge kortet fra stokken nå.");
    }
    if (legal.some((other) => other.startsWith("ps-"))) {
      return t("Your partner’s stock card can be built now.", "Du kan legge kortet fra makkerens stokk nå.");
    }
    return null;
  },
};
