// "Give it to another phone": the app's own address.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { linkField, qrCode } from "../table/links.js";
import { linkTo, step } from "./pictures.js";

export function give() {
  const link = linkTo(new URL(".", location.href).href);
  openSheet(() => ({
    title: t("Give it to another phone"),
    body: [
      step("code", t("Point the other phone’s camera at this.")),
      qrCode(link),
      h(
        "p",
        null,
        t("Open it there once before you leave the network, until it says “Ready to play with no network”."),
      ),
      linkField(link),
    ],
  }));
}
