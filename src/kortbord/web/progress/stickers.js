// Stickers: one for beating each animal, and one for each feat. They are styled by `stickers.css`.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { animalName, ANIMALS } from "../people/animals.js";
import { picture } from "./pictures.js";

/** @returns {Record<string, [name: string, how: string]>} */
const feats = () => ({
  five_stock_cards: [t("High five"), t("Build five stock cards in one turn of Skip-Bo.")],
  two_new_hands: [t("Two new hands"), t("Build your whole hand twice in one turn of Skip-Bo.")],
  one_to_twelve: [t("One to twelve"), t("Build a pile all the way from 1 to 12 in one turn of Skip-Bo.")],
  skipbo_comeback: [t("Rocket finish"), t("Win Skip-Bo after falling five stock cards behind.")],
  last_ring_card: [t("The very last"), t("Make a direct hit with the ring’s last card in Skittunnan.")],
  three_direct_hits: [t("Bull’s-eye"), t("Make a direct hit three turns in a row in Skittunnan.")],
  skittunnan_comeback: [
    t("Out of the barrel"),
    t("Win Skittunnan after holding ten cards more than another player."),
  ],
});

export const FEATS = Object.keys(feats());

/** @param {string} id */
export const stickerName = (id) => feats()[id]?.[0] ?? animalName(id);

/** @param {string} id */
export const howToEarn = (id) =>
  feats()[id]?.[1] ?? t("Win a game against {animal}.", { animal: animalName(id) });

/**
 * The picture with its name under it. Its size follows `--sticker`.
 * @param {string} id an animal's or a feat's
 */
export const sticker = (id, isEarned = true) =>
  h(
    "span.sticker",
    { key: id, class: [!ANIMALS.includes(id) && "feat", !isEarned && "unearned"].filter(Boolean).join(" ") },
    h("span.sticker-picture", picture(id)),
    h("b", stickerName(id)),
  );
