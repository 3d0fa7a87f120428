// How a hosting phone knows a guest again. The guest signs the host's end of this one connection with a key of
// its own, so no host learns anything that would open a seat at another.

import { recall, remember, stored } from "../lib/storage.js";

const SIGNING = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const bytesOf = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @returns {Promise<JsonWebKey>} */
async function ownKey() {
  if (!recall("guestKey", null)) {
    const { privateKey } = await crypto.subtle.generateKey(SIGNING, true, ["sign"]);
    remember("guestKey", await crypto.subtle.exportKey("jwk", privateKey));
    await stored();
  }
  return recall("guestKey", {});
}

/** @param {string} fingerprint the host's */
export async function prove(fingerprint) {
  const key = await ownKey();
  const signer = await crypto.subtle.importKey("jwk", key, SIGNING, false, ["sign"]);
  const signature = await crypto.subtle.sign(SIGNING, signer, bytesOf(fingerprint));
  return { x: key.x, y: key.y, signature: [...new Uint8Array(signature)] };
}

/**
 * The guest's public key, as the name of its device. It throws if the proof is false.
 * @param {Awaited<ReturnType<typeof prove>>} proof
 * @param {string} fingerprint this phone's
 */
export async function deviceOf({ x, y, signature }, fingerprint) {
  const given = { kty: "EC", crv: SIGNING.namedCurve, x, y };
  const key = await crypto.subtle.importKey("jwk", given, SIGNING, false, ["verify"]);
  if (!(await crypto.subtle.verify(SIGNING, key, Uint8Array.from([...signature]), bytesOf(fingerprint))))
    throw new Error("false proof");
  return `${x}.${y}`;
}
