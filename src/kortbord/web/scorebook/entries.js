// Joining two entries that are one person, saying who an old name was, and parting them again.

import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { t } from "../lib/language.js";
import { ask, attempt, openSheet } from "../lib/screen.js";
import { loadMe, me, nameOf } from "../people/me.js";
import { personButtons } from "../people/pickers.js";
import { everybody } from "./book.js";

/**
 * @param {BookPerson} person
 * @param {(id: string) => unknown} onchange is given the person to show next
 */
export function entriesOf(person, onchange) {
  const mayChange = me.is_owner || person.mine;
  if (!mayChange && !person.unclaimed) return null;
  const part = (/** @type {string} */ id) =>
    attempt(async () => {
      await call("DELETE", `/book/joins/${id}`);
      await loadMe();
      onchange(person.id);
    });
  const joined = person.entries.map((entry) =>
    h(
      ".row",
      { key: entry.id },
      h("span", t("Has also played as {name}", { name: nameOf(entry) })),
      mayChange && h("button.quiet", { onclick: () => part(entry.id) }, t("Part them")),
    ),
  );
  const name = nameOf(person);
  const label = person.unclaimed
    ? t("Say who {name} was", { name })
    : t("Is {name} in the book twice?", { name });
  const join = h("button.quiet", { onclick: () => attempt(() => chooseOther(person, onchange)) }, label);
  return h("section.book-entries.panel", joined, join);
}

/**
 * @param {BookPerson} person
 * @param {(id: string) => unknown} onchange
 */
async function chooseOther(person, onchange) {
  const others = (await everybody()).filter(
    ({ id, mine }) => id !== person.id && (me.is_owner || (mine && person.mine)),
  );
  const join = (/** @type {Somebody} */ into) => {
    const names = { name: nameOf(person), other: nameOf(into) };
    const text = t("{name}’s games will count for {other}. You can part them again.", names);
    ask({ title: t("Are they one person?"), text, yes: t("Join them together") }, async () => {
      await call("POST", "/book/joins", { body: { player: person.id, into: into.id } });
      await loadMe();
      onchange(into.id);
    });
  };
  const text = others.length
    ? t("Tap the one who is the same person as {name}.", { name: nameOf(person) })
    : t("Both must have played on this device. Whoever started Kortbord can join any two.");
  openSheet(() => ({
    title: t("The same person"),
    body: [h("p", text), h(".people", personButtons(others, join))],
  }));
}
