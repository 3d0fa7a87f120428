// Before a page opens: the players that its address brings, and those from an earlier release.

import { address, dropSecrets } from "../lib/address.js";
import { retrying } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { adopt, adoptTokens } from "./earlier.js";
import { gainPlayer, nameOf } from "./me.js";

/** @param {() => Promise<unknown>} ask */
const insist = (ask) => attempt(() => retrying(ask, ({ message }) => toast(message)));

export async function arrive() {
  const { secrets, code } = address();
  const [owner, pair, letters] = ["owner", "pair", "spare"].map((name) => secrets.get(name));
  const tokens = secrets.getAll("seat");
  if (owner || pair || letters || tokens.length) dropSecrets();
  if (owner) remember("owner", owner);

  const welcome = (/** @type {Player} */ player) =>
    toast(t("{name} can play on this device now.", { name: nameOf(player) }));
  // What cannot be brought over stays for the next try, and must not keep the page from opening.
  const skip = (/** @type {{isPassing?: boolean}} */ error) =>
    error.isPassing ? Promise.reject(error) : console.error(error);
  await insist(() => adopt(recall("earlier", undefined)).catch(skip));
  if (pair) await insist(() => gainPlayer("/me/pair", { secret: pair }).then(welcome));
  if (letters) await insist(() => gainPlayer("/me/paper", { letters, code }).then(welcome));
  if (tokens.length) {
    await insist(async () => {
      if ((await adoptTokens(tokens)).includes(null)) toast(t("That link no longer leads to a seat."));
    });
  }
}
