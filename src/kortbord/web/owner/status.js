// What the home table tells its owner. It is followed on every page, since the tunnel can fail in mid-game.

import { address } from "../lib/address.js";
import { call, Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";
import { part } from "../lib/loading.js";
import { attempt, redraw, toast } from "../lib/screen.js";

const POLL_MS = 2000;

/** @type {OwnerStatus | null} null for anyone but the owner */
export let status = null;
/** @type {Promise<void> | undefined} */
let following;
/** @type {string | null} */
let lastUrl = null;
let asked = 0;
/** @type {Set<string>} the tables where the owner knows of sharing, and is not asked again */
const offered = new Set();

/** Resolves when the status has been asked for once. */
export const follow = () => (following ??= poll());

async function poll() {
  try {
    await update("GET", "/owner");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.isPassing) return adopt(null);
  }
  offerLink(false);
  setTimeout(poll, POLL_MS);
}

/**
 * Makes a call that answers with the status.
 * @param {string} method
 * @param {string} path
 */
export async function update(method, path) {
  const number = ++asked;
  const answer = await call(method, path);
  if (number === asked) adopt(answer);
}

/** @param {OwnerStatus | null} next */
function adopt(next) {
  if (JSON.stringify(next) === JSON.stringify(status)) return;
  const [before, share] = [status?.share.state, next?.share];
  status = next;
  if (before === "on" && share?.state === "mending") toast(mendingText());
  if (before === "mending" && share?.url === lastUrl && lastUrl)
    toast(t("The link to those far away works again."));
  if (share?.url && lastUrl && share.url !== lastUrl) offerLink(true);
  lastUrl = share?.url ?? lastUrl;
  redraw();
}

export const mendingText = () =>
  t("The link to those far away is down. Kortbord keeps trying, and play at home goes on.");

/**
 * At a table where somebody plays from far away, and cannot reach it.
 * @param {boolean} isNewAddress
 */
function offerLink(isNewAddress) {
  const { code } = address();
  if (!code || !status) return;
  const isWaiting = status.share.state === "off" && status.far_away.some((game) => game.code === code);
  const isNews = isNewAddress || (isWaiting && !offered.has(code));
  if (isWaiting || status.share.url) offered.add(code);
  if (isNews) attempt(async () => (await part("owner/sharing.js")).openSharing(code));
}
