// What is worth noticing in Skip-Bo: a stock card, a full pile, a long run, a block, a gathering and the last cards.

import { t, tn } from "../lib/language.js";
import { FEW_LEFT, HIGHEST, partnerOf, placesOf } from "./cards.js";

const LONG_RUN = 8;

/**
 * The opponents whose stock card fitted a pile when the turn began, and fits none after it.
 * @param {GameEvent[]} turn
 * @param {View} after
 */
function blocked(turn, after) {
  const mover = turn[0].seat;
  const neededBefore = [1, 2, 3, 4].map((pile) => turn.find(({ move }) => move.endsWith(`b${pile}`))?.number);
  const needed = after.build.map((/** @type {number[]} */ pile) => pile.length + 1);
  return [...after.seats.keys()].filter((seat) => {
    const top = after.seats[seat].stock_top;
    const isOpponent = seat !== mover && seat !== partnerOf(after, mover);
    return isOpponent && neededBefore.includes(top) && !needed.includes(top);
  });
}

/** @type {MomentOf} */
export function momentOf(turn, after) {
  const { seat, move, kind, number, gathered } = turn[turn.length - 1];
  if (gathered) {
    const notice = t(
      "Everyone passed, so the discard and build piles were shuffled into a new draw pile. Play on!",
    );
    return { sound: "deal", notice };
  }
  /** @type {[number, Feeling]} */
  const glad = [seat, { mood: "happy" }];
  if (kind !== "build") {
    const victims = blocked(turn, after);
    if (!victims.length) return { sound: "card" };
    /** @type {(victim: number) => [number, Feeling]} */
    const stuck = (victim) => [victim, { mood: "sad", words: t("Blocked!") }];
    return { sound: "block", feelings: [glad, ...victims.map(stuck)] };
  }

  const next = (seat + 1) % after.seats.length;
  const [owner, source] = placesOf(after, seat, move)[0].split(":");
  const left = after.seats[owner].stock;
  if (source === "s" && left > 0 && left <= FEW_LEFT) {
    const words = left === 1 ? t("Last card!") : tn("Only {n} left!", "Only {n} left!", left);
    return {
      sound: "cheer",
      feelings: [
        [Number(owner), { mood: "happy", words }],
        [next, { mood: "surprised", words: left === 1 ? t("Uh-oh…") : undefined, isRemark: left === 1 }],
      ],
    };
  }
  const sound = source === "s" ? "stock" : number === HIGHEST ? "pile" : "card";
  if (turn.length < LONG_RUN) return { sound, feelings: source === "s" ? [glad] : [] };
  /** @type {[number, Feeling]} */
  const run = [seat, { mood: "happy", words: tn("{n} in a row!", "{n} in a row!", turn.length) }];
  if (turn.length > LONG_RUN) return { sound, feelings: [run] };
  return { sound: "cheer", feelings: [run, [next, { mood: "surprised", words: t("Wow!"), isRemark: true }]] };
}
