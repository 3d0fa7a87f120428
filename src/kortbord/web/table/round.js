// “What just happened?”

import { t } from "../lib/language.js";
import { closeSheet, toast } from "../lib/screen.js";
import { shownSeat } from "./derived.js";
import { showRound } from "./state.js";

/**
 * Plays the moves since the shown seat's last turn again, on the board.
 * @param {TablePage} page
 */
export async function replayRound({ state, command, update }) {
  closeSheet();
  const seat = shownSeat(state);
  const round = await command("GET", seat === null ? "/round" : `/round?seat=${seat}`);
  if (round?.steps.length > 1) update(showRound, round.steps);
  else if (round) toast(t("Nobody has moved yet."));
}
