// Who plays, in a new game by message.

import { navigate } from "../lib/address.js";
import { choice, fold, textForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, callOnce } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { gameNames, loadGame } from "../lib/loading.js";
import { attempt, redraw, redrawing, toast } from "../lib/screen.js";
import { withNeighbours } from "../people/animals.js";
import { currentOrChosen } from "../people/choosing.js";
import { personButtons, stockPicker } from "../people/pickers.js";
import { loadBook } from "../scorebook/book.js";

const MOST_OTHERS = 3;
const BOT = "hare";
/** A turn may take a day, so the usual game is a short one. */
const SHORT_STOCK = 10;

/**
 * @param {URLSearchParams} query names the `game`, or the table to play `again`
 * @returns {Promise<Page>}
 */
export async function newGame(query) {
  /** @type {Table | undefined} */
  const last = query.has("again")
    ? (await call("GET", `/tables/${query.get("again")}?watch=1`)).table
    : undefined;
  const game = last?.game ?? gameNames.find((name) => name === query.get("game")) ?? gameNames[0];
  const [{ about }, preview, book] = await Promise.all([
    loadGame(game),
    call("POST", "/preview", { body: { game } }),
    loadBook(),
  ]);
  const stockOption = preview.table.description.options.stock;
  const sat = last?.seats.flatMap(({ people }) => people.map(({ id }) => id)) ?? [];
  /** @type {(Somebody & {isNew?: boolean})[]} */
  const people = book.people.filter(({ mine, name }) => name && !mine);
  let chosen = people.filter(({ id }) => sat.includes(id));
  let bots = last?.seats.filter(({ bot }) => bot).length ?? 0;
  let typed = "";
  /** @type {number | null} */
  let stock = SHORT_STOCK;

  /** @param {(typeof people)[number]} person */
  function toggle(person) {
    if (chosen.includes(person)) chosen = chosen.filter((one) => one !== person);
    else if (chosen.length < MOST_OTHERS) chosen.push(person);
    else toast(t("At most four people can play by message."));
    redraw();
  }

  function addTyped() {
    typed = typed.trim();
    const known = people.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
    const person = known ?? { id: typed, name: typed, isNew: true };
    if (typed && !known) people.push(person);
    if (typed && !chosen.includes(person)) toggle(person);
    typed = "";
    redraw();
  }

  const deal = () =>
    attempt(async () => {
      addTyped();
      if (!chosen.length) return toast(t("Say who you are playing with."));
      const { id: player } = await currentOrChosen();
      const others = chosen.map(({ id, name, face, isNew }) => ({ name, face, id: isNew ? null : id }));
      const rules = stockOption && stock ? { stock } : {};
      const body = { game, player, others, bots: withNeighbours(BOT, bots), rules };
      navigate(`/t/${(await callOnce("POST", "/turns", { body })).table.code}`);
    });

  const type = redrawing(({ target }) => (typed = target.value));
  const chooseStock = redrawing((size) => (stock = size));
  const chooseBots = redrawing((count) => (bots = count));
  const openPasted = (/** @type {string} */ text) =>
    navigate(`/turn/${/turn(?:\/|%2F)(\w+)/i.exec(text)?.[1] ?? "0"}`);
  const view = () =>
    h(
      "main.by-message.flow",
      h(
        ".row",
        iconButton("back", t("To the start page"), () => navigate("/")),
        h("h1", t("{game} by message", { game: about.title })),
      ),
      h("p", t("You play your turn and send a link. They tap it, play, and send one back.")),
      h(
        "section.panel",
        h("h2", t("Who are you playing with?")),
        people.length > 0 &&
          h(
            ".people",
            personButtons(people, toggle, (one) => chosen.includes(one)),
          ),
        textForm(
          t("Their name"),
          t("Add"),
          addTyped,
          { value: typed, maxlength: 40, oninput: type },
          "plain",
        ),
        stockOption && stockPicker(stock, chooseStock, stockOption),
        choice(
          t("Bots"),
          [0, 1, 2].map((count) => [count, `${count}`]),
          bots,
          chooseBots,
        ),
        h("button.deal.primary", { onclick: deal }, t("Deal")),
      ),
      fold(t("I have been sent a link"), textForm(t("Paste it here"), t("Open"), openPasted)),
    );
  return { view, names: () => people.map(({ name }) => name) };
}
