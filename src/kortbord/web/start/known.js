// What the start page knows of tables: this device's own, those that wait at home, and for the owner all.

import { call, offers, Refusal } from "../lib/host.js";
import { redraw } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { loadMe, me } from "../people/me.js";
import { isOpening } from "./opening.js";
import { loadRecord } from "./records.js";

const TABLES_KEPT = 10;
const NEWS_A_CALL = 8;
const AGAIN_MS = 3000;

export class KnownTables {
  /** @type {Summary[]} last played first. Until the host answers, as they were at the last visit. */
  mine = recall("summaries", []);
  /** @type {Summary[]} */
  waiting = [];
  /** @type {Summary[]} */
  everyones = [];
  /** @type {Refusal | null} */
  trouble = null;
  #isFresh = false;
  #timer = 0;
  #leaving = new AbortController();

  /** Asks, and goes on asking for as long as there is anything to wait for. */
  start() {
    for (const name of ["visibilitychange", "online"]) {
      addEventListener(name, () => document.hidden || this.refresh(), { signal: this.#leaving.signal });
    }
    return this.refresh();
  }

  stop() {
    this.#leaving.abort();
    clearTimeout(this.#timer);
  }

  refresh() {
    this.#isFresh = false;
    return this.#ask();
  }

  get #isAtHome() {
    return offers("devices") && me.at_home;
  }

  async #ask() {
    clearTimeout(this.#timer);
    try {
      if (!this.#isFresh) await this.#askMine();
      this.waiting = this.#isAtHome ? (await call("GET", "/waiting")).tables : [];
      if (this.#isAtHome && me.is_owner) await this.#askEveryones();
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.trouble = error;
      this.#isFresh = false;
    }
    if (this.#leaving.signal.aborted) return;
    redraw();
    clearTimeout(this.#timer);
    if (!document.hidden && (!this.#isFresh || this.#isAtHome))
      this.#timer = setTimeout(() => this.#ask(), AGAIN_MS);
  }

  async #askMine() {
    await loadMe();
    // A tap that has waited for the pocket app's Python should not wait for these too.
    if (isOpening) return;
    const [{ tables }] = await Promise.all([call("GET", "/me/tables"), ...me.players.map(loadRecord)]);
    this.mine = tables.filter((/** @type {Summary} */ table) => !table.lesson);
    this.#isFresh = true;
    remember("summaries", this.mine.slice(0, TABLES_KEPT));
  }

  async #askEveryones() {
    // Once the list is known, only the latest few can have changed.
    const query = this.everyones.length ? `?limit=${NEWS_A_CALL}` : "";
    const { tables } = /** @type {{tables: Summary[]}} */ (await call("GET", `/all-tables${query}`));
    const unchanged = this.everyones.filter(({ code }) => !tables.some((table) => table.code === code));
    this.everyones = [...tables, ...unchanged];
  }
}
