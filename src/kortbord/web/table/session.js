// This device at one table: the keys that it holds, and the latest that the server has said.

import { request } from "../lib/api.js";
import { say } from "../lib/language.js";
import { attempt, toast } from "../lib/screen.js";
import { addKey, keepKeys, knownTables } from "../lib/storage.js";
import { Connection } from "./connection.js";

const LOG_LENGTH = 80;

export class Session {
  online = true;
  /** @type {GameEvent[]} */
  log = [];
  /** @type {string | null} the token whose view is shown */
  token = null;
  /** @type {(fresh: GameEvent[], old: State) => void} */
  onchange = () => {};
  /** @type {(seat: number, reaction: string) => void} */
  onreaction = () => {};
  /** @type {(words: Words) => void} */
  ongone = () => {};
  #newestRev = 0;

  /**
   * @param {State} state
   * @param {boolean} isScreen a big screen holds no seat, even in a browser that has one
   */
  constructor(state, isScreen) {
    this.state = state;
    this.code = state.table.code;
    this.isScreen = isScreen;
    this.keys = this.#storedKeys();
    this.token = this.keys.find((key) => key.id === state.you?.id)?.token ?? this.keys[0]?.token ?? null;
    this.log = state.log;
    this.connection = new Connection(`/api/tables/${this.code}/socket`, {
      hello: () => ({ token: this.token, also: this.keys.map((key) => key.token) }),
      receive: (message) => this.#receive(message),
      lost: () => {
        // The server may come back from a backup, with lower numbers.
        this.#newestRev = 0;
        this.online = false;
        this.onchange([], this.state);
      },
    });
  }

  get table() {
    return this.state.table;
  }

  /** @param {number} id */
  seatOf(id) {
    return this.table.seats.findIndex((seat) => seat.people.some((person) => person.id === id));
  }

  /** The seats that are played from this device. */
  get seats() {
    return [...new Set(this.keys.map((key) => this.seatOf(key.id)))].filter((seat) => seat >= 0);
  }

  get hostToken() {
    return this.keys.find((key) => key.id === this.table.host)?.token ?? null;
  }

  /** @param {number} seat */
  tokenOf(seat) {
    return this.keys.find((key) => this.seatOf(key.id) === seat)?.token ?? null;
  }

  /**
   * Asks the table something. Throws a `Refusal`.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @param {string | null} [token]
   */
  async send(method, path, body, token = this.token) {
    const answer = await request(method, `/tables/${this.code}${path}`, { body, token });
    if (answer?.table && token === this.token) this.#accept(answer);
    return answer;
  }

  /** @type {Session["send"]} Like `send`, but shows a refusal instead of throwing it. */
  call = (...args) => attempt(() => this.send(...args));

  /** @param {Props} changes */
  arrange(changes) {
    return this.call("PATCH", "", changes, this.hostToken);
  }

  /** @param {Props} body */
  async join(body) {
    const key = await this.call("POST", "/join", body);
    if (!key) return false;
    addKey(this.code, key);
    this.keys = this.#storedKeys();
    this.token ??= key.token;
    this.connection.greet();
    await this.call("GET", "");
    return true;
  }

  /** @param {string | null} token */
  forget(token) {
    keepKeys(
      this.code,
      (knownTables()[this.code] ?? []).filter((key) => key.token !== token),
    );
    this.keys = this.keys.filter((key) => key.token !== token);
    this.token = this.#bestToken();
  }

  #storedKeys() {
    return this.isScreen ? [] : (knownTables()[this.code] ?? []);
  }

  #bestToken() {
    const { view, table } = this.state;
    const toMove = view && table.phase === "playing" ? this.tokenOf(view.turn) : this.hostToken;

    const current = this.keys.some((key) => key.token === this.token) ? this.token : null;
    return toMove ?? current ?? this.keys[0]?.token ?? null;
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      this.online = true;
      // A state that was on its way when the token changed belongs to the other seat.
      const id = this.keys.find((key) => key.token === this.token)?.id;
      if (message.you?.id === id) this.#accept(message);
    } else if (message.type === "reaction") this.onreaction(message.seat, message.reaction);
    else if (message.code === "no_table") this.ongone(message.text);
    else if (message.code === "bad_token" && this.token) {
      this.forget(this.token);
      toast(say(message.text));
    }
  }

  /** @param {State} state */
  #accept(state) {
    if (state.rev < this.#newestRev) return;
    const old = this.state;
    this.#newestRev = state.rev;
    this.state = state;
    if (state.table.game_number !== old.table.game_number || state.seq < old.seq) this.log = [];
    const fresh = state.log.filter((event) => !this.log.some((known) => known.seq === event.seq));
    this.log = [...this.log, ...fresh].sort((a, b) => Number(a.seq) - Number(b.seq)).slice(-LOG_LENGTH);

    const best = this.#bestToken();
    if (best !== this.token) {
      this.token = best;
      this.connection.greet();
    }
    this.onchange(
      fresh.filter((event) => Number(event.seq) > old.seq),
      old,
    );
  }
}
