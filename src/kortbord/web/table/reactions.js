// The signs that people send each other across the table.

import { h } from "../lib/dom.js";
import { say, t } from "../lib/language.js";
import { announce, closeSheet, openSheet, toast } from "../lib/screen.js";
import { shownSeat } from "./derived.js";
import { seatsOf } from "./names.js";
import { showReaction } from "./state.js";

/** @returns {Record<string, [sign: string, words: string]>} */
const reactions = () => ({
  clap: ["👏", t("Well played!")],
  laugh: ["😄", t("Ha ha!")],
  wow: ["😮", t("Wow!")],
  oops: ["🙈", t("Oops!")],
  think: ["🤔", t("Hmm…")],
  heart: ["❤️", t("Thanks!")],
});

/** @param {TablePage} page */
export function openReactions({ state, command }) {
  const send = (/** @type {string} */ reaction) => {
    closeSheet();
    command("POST", "/reactions", { reaction, seat: shownSeat(state) });
  };
  const buttons = () =>
    Object.entries(reactions()).map(([name, [sign, words]]) =>
      h("button.plain", { onclick: () => send(name) }, h("span", { "aria-hidden": true }, sign), words),
    );
  openSheet(() => ({ title: t("React"), body: h(".reactions", buttons()) }));
}

/** @type {(page: TablePage, seat: number, reaction: string) => void} */
export function hearReaction({ state, update }, seat, reaction) {
  const [sign, words] = reactions()[reaction];
  const said = `${say(seatsOf(state)[seat].name)}: ${words}`;
  if (state.table.phase !== "playing" || seat === shownSeat(state)) return toast(`${sign} ${said}`);
  announce(said);
  update(showReaction, seat, sign);
}
