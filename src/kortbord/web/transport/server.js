// The transport to a Kortbord server.

import { newKey, recall } from "../lib/storage.js";
import { Updates } from "./updates.js";

const PATIENCE_MS = 10_000;
/** Ties this page's calls to its socket, which is then not sent what a call was just answered. */
const client = newKey();

/** @type {Transport["call"]} */
async function call(method, path, { body, token, patience = PATIENCE_MS }) {
  const owner = recall("owner", /** @type {string} */ (""));
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(`/api${path}`, {
      method,
      headers: {
        "content-type": "application/json",
        "kortbord-client": client,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(owner && { "kortbord-owner": owner }),
      },
      body: JSON.stringify(body),
      signal: stop.signal,
      // A move made just before the phone is locked still leaves.
      keepalive: path.endsWith("/moves"),
    });
    return { status: response.status, body: response.status === 204 ? null : await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Transport} */
export default {
  offers: ["devices"],
  call,
  subscribe: (code, subscriber) => new Updates(`/tables/${code}`, subscriber, call, client),
};
