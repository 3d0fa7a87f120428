// The hosting phone's side of each link: it hands a guest's calls to Python, where `pocket/guests.py` checks them.

import { keepAwake } from "../lib/keep-awake.js";
import { redraw } from "../lib/screen.js";
import { watchAsking } from "../people/asking.js";
import { callPython, subscribeToPython } from "../pocket/calls.js";
import { Link } from "./link.js";
import { deviceOf } from "./proof.js";

const LONGEST_MESSAGE = 32_000;
/** So that no guest can bury the host's own moves under calls that wait for Python. */
const MOST_UNANSWERED = 32;

/** @type {Map<string, {link: Link, code: string, isScreen: boolean}>} by device */
export const guests = new Map();
let heard = 0;
let isHosting = false;

/**
 * A link that one guest can take, to that table alone.
 * @param {string} code
 * @param {() => void} onarrival
 */
export async function expectGuest(code, onarrival) {
  let device = "";
  let unanswered = 0;
  /** @type {Subscription | undefined} */
  let subscription;
  /** @type {ReturnType<Subscriber["hello"]>} */
  let hello;

  function guest() {
    if (!device) throw new Error("no proof");
    return { device, code };
  }

  /** @type {<Given extends any[]>(work: (...given: Given) => unknown) => (...given: Given) => Promise<unknown>} */
  const counted =
    (work) =>
    async (...given) => {
      heard++;
      if (++unanswered > MOST_UNANSWERED) return link.close();
      try {
        return await work(...given);
      } catch (error) {
        // What went wrong here is none of a guest's business.
        throw new Error("failed", { cause: error });
      } finally {
        unanswered--;
      }
    };

  function unsubscribe() {
    subscription?.close();
    subscription = undefined;
  }

  const functions = {
    arrive: counted(async (proof, isScreen) => {
      if (device) return;
      device = await deviceOf(proof, end.fingerprint);
      guests.get(device)?.link.close();
      guests.set(device, { link, code, isScreen: Boolean(isScreen) });
      beginHosting();
      onarrival();
    }),
    call: counted((method, path, body, watches) =>
      callPython(String(method), String(path), String(body), Boolean(watches), guest()),
    ),
    subscribe: counted((after, watches) => {
      hello = { after: after | 0, token: watches ? null : device };
      if (subscription) return subscription.refresh();
      // Python sends the next state when this one has arrived, so a slow guest skips some and queues none.
      const receive = (/** @type {unknown} */ message) => link.ask("update", message).catch(() => {});
      subscription = subscribeToPython(code, { hello: () => hello, receive }, guest());
    }),
    unsubscribe: counted(unsubscribe),
  };

  const link = new Link(functions, LONGEST_MESSAGE);
  link.onchange = () => {
    // With no subscription its players soon count as away.
    if (link.isLive) link.ask("resume").catch(() => {});
    else unsubscribe();
    redraw();
  };
  const end = await link.describe();
  return { link, end };
}

/** On every page from now on, since the guests depend on this one. */
function beginHosting() {
  if (isHosting) return;
  isHosting = true;
  keepAwake(new AbortController().signal, () => heard);
  watchAsking();
}
