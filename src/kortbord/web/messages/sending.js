// What a game by message adds to its table: watching the others' turns on arrival, and sending one's own.

import { hrefOf, navigate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { transportOf, useTransport } from "../lib/host.js";
import { listOf, say, t } from "../lib/language.js";
import { closeSheet, openSheet, redraw, tell } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { ownSeats } from "../table/derived.js";
import { linkField } from "../table/links.js";
import { replayRound } from "../table/round.js";

const TABLES_KEPT = 30;
/** @type {{code: string, news: string} | null} */
let arrival = null;

/** @type {(code: string, news: string) => void} */
export function arriveWith(code, news) {
  arrival = { code, news };
}

/** @param {State} state */
export function sendTurns({ table: { code } }) {
  useTransport(code, { ...transportOf(code), offers: [], tableParts });
}

/** @returns {string[]} each table's code and `seq` when it was last sent */
const sent = () => recall("sent", []);

/** @type {NonNullable<Transport["tableParts"]>} */
function tableParts(page) {
  const { state, code } = page;
  const { table, view, result, seq } = state;
  if (arrival?.code === code) setTimeout(greet, 0, page, arrival.news);
  arrival = null;
  const own = ownSeats(state);
  const waitedFor = table.seats.filter(
    ({ bot }, seat) => !bot && !own.includes(seat) && (result || seat === view?.turn),
  );
  const again = h("button.plain", { onclick: () => navigate(`/turn?again=${code}`) }, t("Play again"));
  if (!waitedFor.length) return { nextSteps: again };

  const name = listOf(waitedFor.map((seat) => say(seat.name)));
  const base = new URL(hrefOf("/turn/"), location.href.split(/[?#]/)[0]).href;
  // Fetched before the tap, since a share sheet opens only inside one.
  const link = page.lookUp("turn", seq, () => page.ask("GET", `/turn?taken=${base.length}`));
  const stamp = `${code} ${seq}`;
  const isSent = sent().includes(stamp);
  function noteSent() {
    remember("sent", [stamp, ...sent().filter((other) => !other.startsWith(code))].slice(0, TABLES_KEPT));
    redraw();
  }
  const words = result
    ? t("{game} is over. See how it went:", { game: table.description.title })
    : t("{name}, it is your turn in {game}:", { name, game: table.description.title });
  const onclick = () => send(base + link.text, words, name, noteSent);
  const label = isSent ? t("Send again") : result ? t("Send the result") : t("Send");
  const button = h(
    isSent ? "button.plain" : "button.send.primary",
    { onclick, disabled: link?.seq !== seq },
    label,
  );
  const prompt = isSent
    ? { title: t("Waiting for {names}", { names: name }), text: t("Open their link when it comes.") }
    : { mine: true, title: t("{name} to play", { name }), text: t("Send the game in a message.") };
  return { prompt: { ...prompt, buttons: button }, nextSteps: [button, again] };
}

/** @type {(url: string, text: string, name: string, onsent: () => void) => Promise<void>} */
async function send(url, text, name, onsent) {
  try {
    await navigator.share({ url, text });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // There is no share sheet here, as on most computers and inside some apps.
    const advice = t("Copy the link, and paste it into a message to {name}.", { name });
    openSheet(() => ({ title: t("Send"), body: [h("p", advice), linkField({ url })] }));
  }
  onsent();
}

/** @type {(page: TablePage, news: string) => void} */
function greet(page, news) {
  const { result, log } = page.state;
  const watch = () => {
    closeSheet();
    if (!result && log.length && !ownSeats(page.state).includes(log[log.length - 1].seat)) replayRound(page);
  };
  const said = {
    older: [t("That was an older link"), t("Here is the game as it stands now.")],
    played_twice: [
      t("A turn was played twice"),
      t(
        "That happens easily with an old link. The game goes on as you see it here, and your next link puts it right for the others.",
      ),
    ],
    replaced: [
      t("A turn was played twice"),
      t(
        "That happens easily with an old link. The game goes on from the turn that was answered, so it may look a little different.",
      ),
    ],
  }[news];
  if (said) tell(said[0], said[1], news === "replaced" ? watch : closeSheet);
  else watch();
}
