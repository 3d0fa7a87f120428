// This device's players, and which of them is playing. The host's last answer is kept, so pages draw at once.

import { avatar } from "../board/seat.js";
import { call } from "../lib/host.js";
import { t } from "../lib/language.js";
import { redraw } from "../lib/screen.js";
import { deviceSecret, recall, remember, stored, watchStorage } from "../lib/storage.js";

/** @type {Me} */
export let me = { players: [], at_home: false, is_owner: false, has_owner: false };
/** @type {Promise<unknown>} calls go one at a time, so that an old answer never replaces a newer */
let lastCall = Promise.resolve();
let changesOnTheirWay = 0;
/** @type {string | null} */
let holder = null;

/** @param {string | null} id also of an entry that has been joined into the player */
export const playerWith = (id) => me.players.find(({ ids }) => id && ids.includes(id)) ?? null;

export const current = () =>
  me.players.length === 1 ? me.players[0] : playerWith(recall("playing", /** @type {string} */ ("")));

/** @param {Somebody} player */
export function setCurrent({ id }) {
  if (playerWith(id)) remember("playing", id);
  showMe();
}

/** @param {{name: string}} player */
export const nameOf = ({ name }) => name || t("Guest");

/**
 * Away from a table, the device's players have the first seats' colours, and others go by their name.
 * @param {string} name
 */
function colourOf(name) {
  const own = me.players.findIndex((one) => one.name === name);
  return own >= 0 ? own : [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
}

/**
 * @param {Pick<Somebody, "name" | "face">} player
 * @param {Mood} [mood]
 */
export const portrait = (player, mood) =>
  avatar({ name: { en: nameOf(player) }, face: player.face }, colourOf(player.name), mood);

/** The player whose settings the screen follows. */
export const reader = () => playerWith(holder) ?? current();

/**
 * While a device is passed round, the screen follows whoever holds it. It shows at the next redraw.
 * @param {string | null} id null when nobody does
 */
export function setHolder(id) {
  holder = id;
  showLarge();
}

export const showLarge = (large = reader()?.settings.large) =>
  document.documentElement.toggleAttribute("data-large", Boolean(large));

function showMe() {
  showLarge();
  redraw();
}

/** Starts from what was kept, and follows other tabs. */
export function recallMe() {
  const read = () => {
    me = recall("me", me);
    showMe();
  };
  watchStorage((name) => ["me", "playing"].includes(name) && read());
  read();
}

/** @param {Me} answer */
function keep({ players, at_home, is_owner, has_owner }) {
  me = { players, at_home, is_owner, has_owner };
  remember("me", me);
  // A device that gains a second player goes on with its first.
  if (players.length === 1) remember("playing", players[0].id);
  showMe();
}

/**
 * Makes a call whose answer has this device's players. Throws a `Refusal`.
 * @param {string} method
 * @param {string} path
 * @param {Props} [body]
 * @returns {Promise<any>}
 */
export function callForMe(method, path, body) {
  const send = async () => {
    // A player whom the host ties to a secret that the browser then loses is lost too.
    deviceSecret();
    await stored();
    const answer = await call(method, path, { body });
    if (changesOnTheirWay <= Number(method === "PATCH")) keep(answer);
    return answer;
  };
  return (lastCall = lastCall.then(send, send));
}

export const loadMe = () => callForMe("GET", "/me");

/**
 * Makes a call that gives this device a player.
 * @param {string} path
 * @param {Props} body
 */
export async function gainPlayer(path, body) {
  const { player } = await callForMe("POST", path, { ...body, device: deviceLabel() });
  return /** @type {Player} */ (playerWith(player));
}

/**
 * It shows at once, and springs back if the host refuses. Throws a `Refusal`.
 * @param {string} id
 * @param {{name?: string, face?: string | null, settings?: PlayerSettings}} changes
 */
export async function changePlayer(id, changes) {
  const [before, player] = [me, playerWith(id)];
  const changed = player && { ...player, ...changes, settings: { ...player.settings, ...changes.settings } };
  me = { ...me, players: me.players.map((one) => (changed && one === player ? changed : one)) };
  showMe();
  changesOnTheirWay++;
  try {
    await callForMe("PATCH", `/players/${id}`, changes);
  } catch (error) {
    me = recall("me", before);
    showMe();
    throw error;
  } finally {
    changesOnTheirWay--;
  }
}

/** What the list of a player's devices calls this one. */
export function deviceLabel() {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad says that it is a Mac.
  if (userAgent.includes("Macintosh")) return maxTouchPoints ? "iPad" : "Mac";
  return ["iPhone", "iPad", "Android", "Windows", "Linux"].find((name) => userAgent.includes(name)) ?? "";
}
