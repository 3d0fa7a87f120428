// A guest's transport to the hosting phone. The table is there; this phone's players and book stay here.

import { h } from "../lib/dom.js";
import { call, useTransport } from "../lib/host.js";
import { t } from "../lib/language.js";
import { redraw } from "../lib/screen.js";
import { watchStorage } from "../lib/storage.js";
import { current, deviceLabel, playerWith } from "../people/me.js";
import { Link } from "./link.js";

const LONGEST_MESSAGE = 20_000_000;
const KEY_LENGTH = 32;
const BOOK_MS = 1500;
const REDIAL_MS = 3000;

/** @type {Link | undefined} It is the latest that counts: a phone is a guest at one table at a time. */
let link;
/** @type {{code: string, subscriber: Subscriber} | null} */
let listening = null;
let visited = "";
/** @type {Player[]} This phone's players at the host. Each has its id here in `settings.home`. */
let players = [];
/** @type {string | null} */
let lastResult = null;

/** @type {Transport} */
const transport = {
  offers: [],
  async call(method, path, { body, token }) {
    const answer = await link?.ask("call", method, path, JSON.stringify(body ?? {}), token === null);
    await noteResult(answer.body);
    return answer;
  },

  subscribe(code, subscriber) {
    const own = (listening = { code, subscriber });
    queueMicrotask(resume);
    return {
      refresh: resume,
      close() {
        if (listening !== own) return;
        listening = null;
        link?.ask("unsubscribe").catch(() => {});
      },
    };
  },

  ownId: (id) => ownPlayer(players.find(({ ids }) => ids.includes(id)))?.id,

  async playerId(id) {
    const own = /** @type {Player} */ (playerWith(id));
    const known = players.find((there) => ownPlayer(there) === own);
    if (known) return known.id;
    // The same key gives the player the same id at every host, so that everybody's books agree.
    const body = { ...likeness(own), key: id.padEnd(KEY_LENGTH, "-"), device: deviceLabel() };
    return (await askAboutPlayers("POST", "/players", body)).player;
  },
};

/** Somebody who came back after losing this browser's data is whoever plays here now. */
const ownPlayer = (/** @type {Player | undefined} */ there) =>
  there && (playerWith(there.settings.home ?? null) ?? current());

/** @param {Player} own */
const likeness = ({ id, name, face, settings: { pace = null, stock = null } }) => ({
  name,
  face,
  settings: { home: id, pace, stock },
});

/** @type {(method: string, path: string, body?: Props) => Promise<any>} */
async function askAboutPlayers(method, path, body) {
  const answer = await call(method, path, { transport, body });
  players = answer.players;
  redraw();
  return answer;
}

/** A name, a face or a pace that was changed here follows to the host. */
async function updatePlayers() {
  await askAboutPlayers("GET", "/me");
  for (const there of players) {
    const own = playerWith(there.settings.home ?? null);
    if (own && JSON.stringify(likeness(own)) !== JSON.stringify(likeness({ ...there, id: own.id })))
      await askAboutPlayers("PATCH", `/players/${there.id}`, likeness(own));
  }
}

/** Writes the games that this phone's players have finished at the host into its own book, which takes each once. */
async function copyResults() {
  await updatePlayers();
  const mine = Object.fromEntries(
    players.flatMap((there) => there.ids.map((id) => [id, ownPlayer(there)?.id])),
  );
  const known = (await call("GET", "/book/games?limit=200")).games.map((/** @type {Props} */ { id }) => id);
  for (const { id, players: seats } of (await call("GET", "/book/games", { transport })).games) {
    if (known.includes(id)) continue;
    const people = seats.flatMap((/** @type {{people: string[]}} */ seat) => seat.people);
    const sat = Object.fromEntries(Object.entries(mine).filter(([one]) => people.includes(one)));
    const copy = await call("GET", `/games/${id}/copy`, { transport });
    await call("POST", "/book/copies", { body: { copy, mine: sat } });
  }
}

function resume() {
  if (listening?.code !== visited) return;
  const { token, after } = listening.subscriber.hello();
  link?.ask("subscribe", after, token === null).catch(() => {});
}

/**
 * A result waits a moment for the book, since its screen tells of stickers and streaks.
 * @param {Partial<State> | null} state
 */
async function noteResult(state) {
  const result = state?.table?.result_id;
  if (!result || result === lastResult) return;
  lastResult = result;
  const copying = copyResults().catch(() => (lastResult = null));
  await Promise.race([copying, new Promise((resume) => setTimeout(resume, BOOK_MS))]);
}

/** @param {any} message */
async function update(message) {
  await noteResult(message);
  if (listening?.code === visited) listening.subscriber.receive(message);
}

export const newLink = () => new Link({ update, resume }, LONGEST_MESSAGE);

/**
 * Plays at that table over a link that has just opened. Throws a `Refusal`.
 * @param {Link} opened
 * @param {import("./codes.js").Code} invitation
 * @param {() => void} scanAgain
 */
export async function beginVisit(opened, { about: code, end }, scanAgain) {
  if (!link) watchStorage((name) => name === "me" && updatePlayers().catch(() => {}));
  link?.close();
  [link, visited, players] = [opened, code, []];
  opened.onchange = () => {
    if (opened.isLive) resume();
    else listening?.subscriber.lost();
    redraw();
  };
  const redial = setInterval(() => {
    if (opened.isClosed) clearInterval(redial);
    else if (!opened.isLive && !document.hidden) opened.dial(end);
  }, REDIAL_MS);

  const away = () =>
    h(
      ".banner",
      { key: "phones" },
      h("p", { role: "status" }, t("No contact with the hosting phone. It must be awake and in reach.")),
      h("button.plain", { onclick: scanAgain }, t("Scan again")),
    );
  transport.tableParts = () => ({ banner: !opened.isLive && away() });
  useTransport(code, transport);
  await updatePlayers();
  resume();
  copyResults().catch(console.warn);
}
