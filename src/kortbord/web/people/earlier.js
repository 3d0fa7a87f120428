// Brings what an earlier release's browser kept over to its players: seats, name, usual game, tallies and puzzles.

import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { t } from "../lib/language.js";
import { gameNames } from "../lib/loading.js";
import { attempt } from "../lib/screen.js";
import { deviceSecret, newKey, recall, remember } from "../lib/storage.js";
import { seatsOf, sumOf, uncounted, usualOf } from "./earlier-values.js";
import {
  callForMe,
  changePlayer,
  deviceLabel,
  gainPlayer,
  loadMe,
  me,
  playerWith,
  setCurrent,
} from "./me.js";
import { personButtons } from "./pickers.js";

const TOKENS_A_CALL = 200;
/** @type {Promise<unknown> | null} */
let giving = null;

/**
 * Gives this device the players that the tokens open. Throws a `Refusal`.
 * @param {string[]} tokens
 * @returns {Promise<(Player | null)[]>} for each token
 */
export async function adoptTokens(tokens, pace = "normal") {
  const ids = [];
  for (let first = 0; first < tokens.length; first += TOKENS_A_CALL) {
    const body = { tokens: tokens.slice(first, first + TOKENS_A_CALL), device: deviceLabel() };
    ids.push(...(await callForMe("POST", "/me/adopt", body)).adopted);
  }
  // Bots do not wait for a player with no pace, who is taken for a program.
  for (const player of new Set(ids.map(playerWith))) {
    if (player && !player.settings.pace) await changePlayer(player.id, { settings: { pace } });
  }
  return ids.map(playerWith);
}

/**
 * Each step can be done again, so one that is cut off is taken up at the next visit. Throws a `Refusal`.
 * @param {Earlier | undefined} earlier
 */
export async function adopt(earlier) {
  if (!earlier) return;
  const [secret, seats] = [deviceSecret(), seatsOf(earlier)];
  await loadMe();
  const players = await adoptTokens(
    seats.map(([, token]) => token),
    earlier.pace,
  );
  // Another tab made the browser's secret at the same moment, and that one counts.
  if (secret !== deviceSecret()) return adopt(earlier);

  const unknown = seats.flatMap(([, token], place) => (players[place] ? [] : token));
  remember("unknown-tokens", [...new Set([...recall("unknown-tokens", []), ...unknown])]);
  // The host has the games of every table whose seat it knew. Old saved files may bring the rest again.
  const counted = [
    ...recall("counted", []),
    ...seats.flatMap(([code], place) => (players[place] ? code : [])),
  ];
  const records = await Promise.all(me.players.map(({ id }) => call("GET", `/players/${id}/record`)));
  const news = uncounted(
    [recall("unclaimed", {}), earlier],
    counted,
    records.map(({ puzzles }) => puzzles),
  );
  /** @type {Earlier} */
  const rest = { key: newKey(), ...earlier, tables: [], ...news };
  remember("earlier", rest);
  const hasRecord = Object.keys({ ...news.tallies, ...news.puzzles }).length > 0;
  if (!me.players.length && (hasRecord || earlier.name)) {
    await gainPlayer("/players", { key: rest.key, settings: { pace: earlier.pace ?? "normal" } });
  }
  if (me.players.length === 1) await giveRecord(me.players[0], rest);
  else if (hasRecord) remember("unclaimed", rest);
  const [first, another] = me.players.filter(({ name }) => me.players.length === 1 || name === earlier.name);
  if (first && !another) {
    const usual = { ...usualOf(earlier, gameNames), ...first.settings.usual };
    const [name, face] = [first.name || earlier.name, first.face ?? earlier.face];
    await changePlayer(first.id, { name, face, settings: { usual } });
    setCurrent(first);
  }
  remember("earlier", null);
}

/** A host that did not know a token may only have been started on another database. Throws a `Refusal`. */
export async function retryUnknownTokens() {
  /** @type {string[]} */
  const tokens = recall("unknown-tokens", []);
  const players = await adoptTokens(tokens);
  if (players.some(Boolean))
    remember(
      "unknown-tokens",
      tokens.filter((_, place) => !players[place]),
    );
}

/**
 * @param {Player} player
 * @param {Earlier} earlier
 */
async function giveRecord({ id }, earlier) {
  const [tallies, days] = [sumOf(earlier.tallies ?? {}), earlier.puzzles ?? {}];
  if (tallies.length) await call("POST", `/players/${id}/balance`, { body: { tallies } });
  if (Object.keys(days).length) await call("POST", `/players/${id}/puzzles`, { body: { days } });
  remember("counted", [...recall("counted", []), ...Object.keys(earlier.tallies ?? {})]);
  remember("unclaimed", null);
}

/**
 * On a device with several players, asks once whose the old streak and tallies are.
 * @param {() => unknown} onanswer
 */
export function whoseCard(onanswer) {
  /** @type {Earlier | null} */
  const earlier = recall("unclaimed", null);
  if (!earlier) return null;
  const give = (/** @type {Player} */ player) =>
    (giving ??= attempt(async () => {
      await giveRecord(player, earlier);
      onanswer();
    }).finally(() => (giving = null)));
  return h(
    "section.whose.panel",
    h("h2", t("Whose are they?")),
    h("p", t("This device has solved puzzles or wins against bots from before it knew who was playing.")),
    h(".people", personButtons(me.players, give)),
  );
}
