// Skittunnan at the table: gestures, flying cards and words.

import { cardBack } from "../board/flights.js";
import { h } from "../lib/dom.js";
import { cardCount, t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { board } from "./board.js";
import { cardFace, cardName, suitName } from "./cards.js";

const isPick = (/** @type {string} */ move) => /^r\d/.test(move);
const isCard = (/** @type {string} */ move) => /^.[CDHS]$/.test(move);

/** @type {GamePlay["predict"]} */
function predict(before, legal, move) {
  const seat = Number(before.seat);
  if (isPick(move)) {
    // Only the server knows the card, so it is just lifted. A quick next tap waits its turn.
    const view = { ...before, lifted: [...(before.lifted ?? []), Number(move.slice(1))] };
    const more = before.step === "extra" ? [] : legal.filter((other) => isPick(other) && other !== move);
    return { view, legal: more, event: null };
  }
  const taking = move === "take";
  const card = taking ? before.centre.at(-1) : move;
  const hand = taking
    ? [...before.hand, card]
    : before.hand.filter((/** @type {string} */ held) => held !== card);
  const goesOn = !taking && before.step === "start" && before.centre.length > 0 && hand.length > 0;
  const view = {
    ...before,
    hand,
    hands: before.hands.map((/** @type {number} */ count, /** @type {number} */ other) =>
      other === seat ? hand.length : count,
    ),
    centre: taking ? before.centre.slice(0, -1) : [...before.centre, card],
    step: goesOn ? "free" : before.step,
  };
  return { view, legal: goesOn ? hand : [], event: { seat, move, card, kind: taking ? "take" : "lay" } };
}

/** @type {GamePlay["moveFlights"]} */
function moveFlights({ kind, seat, move, card }, before, after) {
  const mine = seat === after.seat && seat === before.seat;
  const missed = mine && after.hand.find((/** @type {string} */ held) => !before.hand.includes(held));
  const inHand = [`${seat}:${card ?? missed}`, `${seat}:h`];
  if (kind === "miss") return [{ card: missed ? cardFace(missed) : cardBack(), stops: [[move], inHand] }];
  const stops = kind === "take" ? [["centre"], inHand] : [kind === "lay" ? inHand : [move], ["centre"]];
  return [{ card: cardFace(card), stops }];
}

/** @type {GamePlay["instruction"]} */
function instruction({ step, centre, ring }, legal) {
  if (!centre.length)
    return t("The centre is empty. Lay any card.", "Midten er tom. Legg hvilket kort du vil.");
  if (step === "free")
    return t("Lay any card. It sets the next suit.", "Legg et kort. Det bestemmer neste farge.");
  if (step === "extra") return t("Pick one more card for the centre.", "Trekk ett kort til, rett på midten.");
  const suit = suitName(centre.at(-1)[1]);
  if (legal.includes("take")) return t(`You have no ${suit}.`, `Du har ikke ${suit}.`);
  if (!ring.length) return t(`Lay one of your ${suit}.`, `Legg en ${suit}.`);
  if (legal.some(isCard))
    return t(`Lay one of your ${suit}, or pick.`, `Legg en ${suit}, eller trekk fra ringen.`);
  return t(`Pick from the ring until you get ${suit}.`, `Trekk fra ringen til du får ${suit}.`);
}

/** @type {GamePlay["tell"]} */
function tell({ kind, card, ring_emptied: emptied }, name) {
  const what = card ? t(`the ${cardName(card)}`, cardName(card)) : "";
  const said = /** @type {Record<string, string>} */ ({
    miss: t(`${name} missed.`, `${name} bommet.`),
    hit: t(`${name} hit with ${what}.`, `${name} traff med ${what}.`),
    direct_hit: t(`${name} made a direct hit with ${what}.`, `${name} fikk direktetreff med ${what}.`),
    extra: t(`${name} picked ${what} onto the centre.`, `${name} trakk ${what} rett på midten.`),
    lay: t(`${name} laid ${what}.`, `${name} la ${what}.`),
    take: t(`${name} took up ${what}.`, `${name} tok opp ${what}.`),
  })[kind];
  return emptied ? `${said} ${t("The ring is empty.", "Ringen er tom.")}` : said;
}

/** @param {string[]} cards */
const spread = (cards) =>
  h(
    "ol.spread",
    null,
    cards.map((card) => h("li", null, cardFace(card, { role: "img", "aria-label": cardName(card) }))),
  );

/** @type {GamePlay["inspect"]} */
function inspect(spot, scene) {
  if (spot === "centre") {
    openSheet(() => ({
      title: `${t("Centre", "Midten")} · ${cardCount(scene().view.centre.length)}`,
      body: [
        h("small", null, t("The top card comes first.", "Det øverste kortet står først.")),
        spread([...scene().view.centre].reverse()),
      ],
    }));
  } else if (isPick(spot) && scene().view.openRing) {
    openSheet(() => ({
      title: t("The ring", "Ringen"),
      body: spread(scene().view.openRing.filter(Boolean)),
    }));
  }
}

/** @type {GamePlay} */
export default {
  title: "Skittunnan",
  oneTap: true,
  board,
  inspect,
  predict,
  moveFlights,
  instruction,
  tell,
  routes: (legal) =>
    legal.map((move) =>
      move === "take" ? { move, from: "centre", to: "hand" } : { move, from: move, to: "centre" },
    ),
  attempt: (from) => (isPick(from) || isCard(from) ? from : null),
  buttonMove: (legal) => (legal.includes("take") ? { move: "take", label: t("Take up", "Ta opp") } : null),
  auto: {
    label: () => t("Pick for me", "Trekk for meg"),
    move: (legal) =>
      legal.length && legal.every(isPick) ? legal[Math.floor(Math.random() * legal.length)] : null,
  },
};
