// Calls both ways between two phones, over a WebRTC data channel that asks no server for anything.
// A locked phone says nothing, so each side sends a beat, and silence counts as loss.

import { connect } from "../pocket/messages.js";
import { candidatesOf, descriptionOf, endOf } from "./codes.js";

const BEAT_MS = 1000;
const SILENT_BEATS = 4;
const GATHERING_MS = 8000;
const MORE_ADDRESSES_MS = 1000;
/** In UTF-8 this stays under the 64 KB that every browser takes. */
const PIECE_LENGTH = 16_000;
const [MORE, LAST] = ["+", "."];

export class Link {
  #connection = new RTCPeerConnection();
  #channel = this.#connection.createDataChannel("kortbord", { negotiated: true, id: 0 });
  #calls;
  #beat;
  #silence = 0;
  #rounds = 0;
  isLive = false;
  /** Called when contact comes or goes. */
  onchange = () => {};

  /**
   * @param {Record<string, (...given: any[]) => unknown>} functions that the other phone may call
   * @param {number} longest a longer message ends the link
   */
  constructor(functions, longest) {
    /** @type {any} */
    const port = { postMessage: (/** @type {unknown} */ message) => this.#send(JSON.stringify(message)) };
    this.#calls = connect(port, functions);
    let text = "";
    this.#channel.onopen = () => this.#hear();
    this.#channel.onclose = () => this.close();
    this.#channel.onmessage = ({ data }) => {
      if (typeof data !== "string" || (text += data.slice(1)).length > longest) return this.close();
      this.#hear();
      if (data[0] === MORE || !text) return;
      const whole = text;
      text = "";
      (async () => port.onmessage({ data: JSON.parse(whole) }))().catch(() => this.close());
    };
    // Counted in beats, so that this phone's own sleep is not taken for the other's.
    this.#beat = setInterval(() => {
      if (++this.#silence > SILENT_BEATS) this.#setLive(false);
      this.#send("");
    }, BEAT_MS);
  }

  /** This phone's end. The camera must be on, or the browser hides its addresses. */
  async describe() {
    const connection = this.#connection;
    await new Promise((resolve, reject) => {
      connection.onicecandidate = ({ candidate }) => setTimeout(resolve, candidate ? MORE_ADDRESSES_MS : 0);
      // With no network, the gathering of addresses never ends.
      connection.setLocalDescription().then(() => setTimeout(resolve, GATHERING_MS), reject);
    });
    return endOf(connection.localDescription?.sdp ?? "");
  }

  /** @type {(type: "offer" | "answer", end: import("./codes.js").End) => Promise<void>} */
  meet = (type, end) => this.#connection.setRemoteDescription(descriptionOf(type, end));

  /**
   * Tries the other phone's addresses. Chromium gives them up after some seconds of silence, and this makes it
   * try again, however much later.
   * @param {import("./codes.js").End} end
   */
  dial(end) {
    for (const candidate of candidatesOf(end, ++this.#rounds))
      this.#connection.addIceCandidate(candidate).catch(console.warn);
  }

  /** The other phone answers, though it may not have scanned this one yet. */
  get isInReach() {
    return ["connected", "completed"].includes(this.#connection.iceConnectionState);
  }

  get isClosed() {
    return this.#connection.signalingState === "closed";
  }

  /** @type {(name: string, ...given: unknown[]) => Promise<any>} Rejects when contact is lost. */
  ask = (name, ...given) =>
    this.isLive ? this.#calls.ask(name, ...given) : Promise.reject(new Error("no contact"));

  close() {
    clearInterval(this.#beat);
    this.#channel.onmessage = null;
    this.#connection.close();
    this.#setLive(false);
  }

  /** @param {string} text */
  #send(text) {
    if (this.#channel.readyState !== "open") return;
    for (let at = 0; at <= text.length; at += PIECE_LENGTH) {
      const isLast = at + PIECE_LENGTH > text.length;
      this.#channel.send((isLast ? LAST : MORE) + text.slice(at, at + PIECE_LENGTH));
    }
  }

  #hear() {
    this.#silence = 0;
    this.#setLive(true);
  }

  /** @param {boolean} isLive */
  #setLive(isLive) {
    if (isLive === this.isLive) return;
    this.isLive = isLive;
    if (!isLive) this.#calls.abandon(new Error("no contact"));
    this.onchange();
  }
}
