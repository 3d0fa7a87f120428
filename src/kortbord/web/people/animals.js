// The path of opponents, weakest first, as `bots.OPPONENTS` has them.

import { t } from "../lib/language.js";

/** @returns {Record<string, [name: string, character: string]>} */
const words = () => ({
  hare: [t("Hare"), t("Is in such a hurry that it forgets its piles.")],
  squirrel: [t("Squirrel"), t("Hoards its best cards for the winter.")],
  puffin: [t("Puffin"), t("Spends its best cards at once.")],
  seal: [t("Seal"), t("Is kind, and never stands in your way.")],
  moose: [t("Moose"), t("Is slow and steady.")],
  bear: [t("Bear"), t("Empties its hand whenever it can.")],
  fox: [t("Fox"), t("Loves to stand in your way.")],
  lynx: [t("Lynx"), t("Keeps its cards in tidy order.")],
  wolf: [t("Wolf"), t("Plans far ahead.")],
  owl: [t("Owl"), t("Misses nothing.")],
});

export const ANIMALS = Object.keys(words());

/** @param {string} id */
export const animalName = (id) => words()[id]?.[0];

/** @param {string} id */
export const animalLine = (id) => words()[id]?.[1];

/**
 * @param {string} id
 * @returns {string | undefined} nothing after the last
 */
export const nextAnimal = (id) => (ANIMALS.includes(id) ? ANIMALS[ANIMALS.indexOf(id) + 1] : undefined);

/**
 * Whom "Play now" meets: each win leads on to the next animal that is not beaten yet.
 * @param {Pick<Usual, "animal" | "stays">} usual
 * @param {string[]} beaten
 */
export function opponentOf({ animal, stays }, beaten) {
  if (stays) return animal;
  return (
    ANIMALS.slice(ANIMALS.indexOf(animal)).find((id) => !beaten.includes(id)) ?? ANIMALS[ANIMALS.length - 1]
  );
}

/**
 * The opponent, and for more seats the animals just before it on the path, or else just after.
 * @param {string} animal
 * @param {number} count
 */
export function withNeighbours(animal, count) {
  const place = ANIMALS.indexOf(animal);
  return [animal, ...ANIMALS.slice(0, place).reverse(), ...ANIMALS.slice(place + 1)].slice(0, count);
}
