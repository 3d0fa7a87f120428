// The album: every sticker has its place, and tells how it is earned.

import { pageLink } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { animalLine, ANIMALS } from "../people/animals.js";
import { FEATS, howToEarn, sticker, stickerName } from "./stickers.js";

/** @param {PlayerRecord["stickers"]} earned */
export function album(earned) {
  const place = (/** @type {string} */ id) =>
    h(
      "button",
      { key: id, onclick: () => openSticker(id, earned[id]) },
      sticker(id, id in earned),
      id in earned && h("span.unseen", t("It is yours!")),
    );
  /** @type {(title: string, ids: string[]) => VNode} */
  const page = (title, ids) =>
    h("section.panel", { key: title }, h("h2", title), h(".album", ids.map(place)));
  return [page(t("Animals"), ANIMALS), page(t("Feats"), FEATS)];
}

/**
 * @param {string} id
 * @param {string | undefined} result the game that earned it
 */
function openSticker(id, result) {
  openSheet(() => ({
    title: stickerName(id),
    body: h(
      ".sticker-sheet.flow",
      sticker(id, Boolean(result)),
      result && h("h3", t("It is yours!")),
      h("p", howToEarn(id), h("small", animalLine(id))),
      result && pageLink("a.plain", `/replay?game=${result}`, t("Watch that game")),
    ),
  }));
}
