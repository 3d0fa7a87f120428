// The coach's review: luck, skill, and the turns that cost a player most.

import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/language.js";

const points = (/** @type {number} */ chance) => Math.round(Math.abs(chance) * 100);

/** @param {number} chance */
function signed(chance) {
  const sign = points(chance) ? (chance > 0 ? "+" : "−") : "";
  return sign + points(chance);
}

/**
 * @param {Review} review
 * @param {Seat[]} seats
 * @param {number} seat whose game is discussed
 * @param {{choose(seat: number): void, go(move: number): void}} actions
 */
export function coachPanel(review, seats, seat, { choose, go }) {
  const { luck, skill, mistakes } = review.seats[seat];
  const mistake = (/** @type {Mistake} */ { move, turn, cost, better_text: better, reason }) =>
    h(
      "li",
      null,
      h(
        "h3",
        null,
        t(`Turn ${turn}: ${signed(-cost)} percentage points`, `Tur ${turn}: ${signed(-cost)} prosentpoeng`),
      ),
      h("p", null, h("b", null, t("Better: ", "Bedre: ")), say(better), " ", say(reason)),
      h("button.plain", { onclick: () => go(move) }, t("Show me", "Vis meg")),
    );
  return h(
    "section.coach.panel",
    null,
    h("h2", null, t("The coach", "Treneren")),
    choice(
      t("Player", "Spiller"),
      seats.map(({ name }, number) => [number, say(name)]),
      seat,
      choose,
    ),
    h(
      "dl",
      null,
      h("div", null, h("dt", null, t("Luck", "Flaks")), h("dd", null, signed(luck))),
      h("div", null, h("dt", null, t("Own choices", "Egne valg")), h("dd", null, signed(skill))),
    ),
    h(
      "small",
      null,
      t(
        "Percentage points of winning chance, added up over the game. The coach judges only by what the player could see.",
        "Prosentpoeng av vinnersjansen, lagt sammen over hele spillet. Treneren dømmer bare ut fra det spilleren kunne se.",
      ),
    ),
    mistakes.length
      ? h("ol.mistakes", null, mistakes.map(mistake))
      : h("p", null, t("The coach found no costly turn.", "Treneren fant ingen dyre turer.")),
  );
}
