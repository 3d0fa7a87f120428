// A position to find the best play in: a day's puzzle, or one from the player's own games.

import { address } from "../lib/address.js";
import { loadStyle } from "../lib/loading.js";
import { openDaily } from "./daily.js";
import { openRetry } from "./retry.js";

/** @returns {Promise<Page>} */
export async function open() {
  const { query } = address();
  await loadStyle("puzzle/style.css");
  scrollTo(0, 0);
  const tries = query.get("tries");
  return tries ? openRetry(tries.split(",")) : openDaily(query.get("date"));
}
