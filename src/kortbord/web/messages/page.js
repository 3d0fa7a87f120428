// "Send turns by message": a new game, or a link that somebody has sent.

import { address } from "../lib/address.js";
import { loadStyle } from "../lib/loading.js";
import { newGame } from "./new-game.js";
import { openLink } from "./opening.js";

/** @returns {Promise<Page>} */
export async function open() {
  const { path, query } = address();
  await loadStyle("messages/style.css");
  return /^\/turn\/./i.test(path) ? openLink(path) : newGame(query);
}
