// What is said before somebody gives up a seat.

import { t } from "./language.js";

/** @param {Table["phase"]} phase */
export const whatFollows = (phase) =>
  phase === "lobby"
    ? t("The seat becomes free.", "Plassen blir ledig.")
    : t(
        "If the seat is left empty, a bot takes it for good.",
        "Blir plassen tom, tar en robot over for godt.",
      );

/** @param {Table["phase"]} phase */
export const leaving = (phase) => ({
  title: t("Leave the table?", "Forlate bordet?"),
  text: whatFollows(phase),
  yes: t("Leave", "Forlat"),
});
