// A table's live updates: over a WebSocket that mends itself, and by polling for as long as there is none.
// A locked phone can lose its socket without any close event, so silence counts as loss.

const PING_MS = 10_000;
const ANSWER_MS = 4000;
const POLL_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

export class Updates {
  /** @type {WebSocket | null} */
  #socket = null;
  #isLive = false;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #nextPoll = 0;
  #listening = new AbortController();

  /**
   * @param {string} path the table's
   * @param {Subscriber} subscriber
   * @param {Transport["call"]} call
   * @param {string} client
   */
  constructor(path, subscriber, call, client) {
    this.path = path;
    this.subscriber = subscriber;
    this.call = call;
    this.client = client;
    const { signal } = this.#listening;
    const check = () => {
      if (document.hidden) return;
      if (!this.#socket) this.#connect();
      this.refresh();
    };
    document.addEventListener("visibilitychange", check, { signal });
    for (const name of ["pageshow", "online"]) addEventListener(name, check, { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    this.heartbeat = setInterval(() => this.#ask({ type: "ping" }), PING_MS);
    this.#connect();
    this.#pollIn(3 * POLL_MS);
  }

  refresh() {
    this.#hello();
    if (!this.#isLive) this.#pollIn(0);
  }

  close() {
    this.#listening.abort();
    clearInterval(this.heartbeat);
    clearTimeout(this.#nextPoll);
    this.#drop();
  }

  #hello() {
    this.#ask({ type: "hello", client: this.client, watch: true, ...this.subscriber.hello() });
  }

  #connect() {
    this.#drop();
    this.#deadline = setTimeout(() => this.#lose(), 2 * ANSWER_MS);
    let socket;
    try {
      socket = this.#socket = new WebSocket(
        `${location.origin.replace("http", "ws")}/api${this.path}/socket`,
      );
    } catch {
      // Safari throws where its settings forbid sockets.
      return;
    }
    socket.onopen = () => this.#hello();
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      const message = JSON.parse(data);
      if (message.type === "state") {
        this.#isLive = true;
        this.#failures = 0;
      }
      this.subscriber.receive(message);
    };
  }

  /** @param {object} message */
  #ask(message) {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#deadline ||= setTimeout(() => this.#lose(), ANSWER_MS);
  }

  #lose() {
    if (this.#isLive) this.#pollIn(0);
    this.#drop();
    // Spread out, so that a whole class does not come back in the same instant.
    const pause = Math.min(200 * 2 ** this.#failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), pause);
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#isLive = false;
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  get #mustPoll() {
    return !this.#isLive && !this.#listening.signal.aborted;
  }

  /** @param {number} delay */
  #pollIn(delay) {
    clearTimeout(this.#nextPoll);
    this.#nextPoll = setTimeout(() => this.#mustPoll && this.#poll(), delay);
  }

  async #poll() {
    const { token, after } = this.subscriber.hello();
    const path = `${this.path}?watch=1&after=${after}`;
    const answer = await this.call("GET", path, { token, patience: ANSWER_MS }).catch(() => null);
    if (!this.#mustPoll) return;
    this.#pollIn(POLL_MS);
    if (answer?.status === 200) this.subscriber.receive({ type: "state", ...answer.body });
    else if (answer?.body?.text && answer.status < 429)
      this.subscriber.receive({ type: "error", ...answer.body });
    else this.subscriber.lost();
  }
}
