import { say } from "./language.js";

const PATIENCE_MS = 10_000;

/** The server said no, or could not be reached (`status` 0). */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, text?: Words}} [body]
   */
  constructor(status, body) {
    super();
    // A proxy's error page means that the table itself did not answer.
    this.status = body?.text ? status : 0;
    this.code = body?.code ?? "offline";
    this.words = body?.text ?? {
      en: "No contact with the table. Try again in a moment.",
      nb: "Får ikke kontakt med bordet. Prøv igjen om litt.",
    };
    this.message = say(this.words);
  }

  /** The server is out of reach or restarting, so it is worth asking again. */
  get isPassing() {
    return this.status === 0 || this.status === 503;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, token?: string | null, patience?: number}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, token, patience = PATIENCE_MS } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  let status, answer;
  try {
    const response = await fetch(`/api${path}`, {
      method,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: stop.signal,
      // A move made just before the phone is locked still leaves.
      keepalive: path.endsWith("/moves"),
    });
    status = response.status;
    answer = status === 204 ? null : await response.json();
  } catch {
    throw new Refusal(0);
  } finally {
    clearTimeout(timer);
  }
  if (status >= 400) throw new Refusal(status, answer);
  return answer;
}
