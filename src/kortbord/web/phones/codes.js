// What the two QR codes say. Of a WebRTC description they carry only what differs between phones, since a
// small code is quicker to scan. The reader builds the rest anew, so nothing else in a code reaches WebRTC.

const MOST_ADDRESSES = 6;
const HOST_PRIORITY = 2_122_260_223;
const CODE =
  /#\/phones\/(join|reply)\/(\w+),([\w+/]+),([\w+/]{4,64}),([\w+/]{22,64}),([\w+/]{43})((?:,[\w.:-]{1,64},\d{1,5}){0,6})$/;

/**
 * One end of a connection.
 * @typedef {{user: string, password: string, fingerprint: string, addresses: [string, string][]}} End
 */
/**
 * The host shows a `join`, which is `about` a table. The guest shows a `reply`, `about` the `user` in that.
 * @typedef {{kind: string, edition: string, about: string, end: End}} Code
 */

/**
 * @param {string} sdp
 * @returns {End}
 */
export function endOf(sdp) {
  const field = (/** @type {string} */ name) => sdp.match(`a=${name}(\\S+)`)?.[1] ?? "";
  const bytes = field("fingerprint:sha-256 ").split(":");
  const addresses = [...sdp.matchAll(/a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host/gi)]
    .map(([, address, port]) => /** @type {[string, string]} */ ([address, port]))
    // A phone with mobile data has many IPv6 addresses, which must not crowd out the Wi-Fi's.
    .sort(([one], [other]) => Number(one.includes(":")) - Number(other.includes(":")));
  return {
    user: field("ice-ufrag:"),
    password: field("ice-pwd:"),
    fingerprint: btoa(String.fromCharCode(...bytes.map((hex) => parseInt(hex, 16)))).replace("=", ""),
    addresses: addresses.slice(0, MOST_ADDRESSES),
  };
}

/**
 * The other phone's description, without its addresses. The host starts the encryption, because only it
 * knows when both codes have been scanned.
 * @param {"offer" | "answer"} type
 * @param {End} end
 */
export function descriptionOf(type, { user, password, fingerprint }) {
  const bytes = [...atob(fingerprint)].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));
  const lines = [
    ...["v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=group:BUNDLE 0"],
    ...["m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", "a=mid:0"],
    ...[`a=ice-ufrag:${user}`, `a=ice-pwd:${password}`, "a=ice-options:trickle"],
    `a=fingerprint:sha-256 ${bytes.join(":").toUpperCase()}`,
    ...[`a=setup:${type === "offer" ? "active" : "passive"}`, "a=sctp-port:5000", ""],
  ];
  return { type, sdp: lines.join("\r\n") };
}

/** @type {(end: End, round: number) => RTCIceCandidateInit[]} WebRTC takes each round's for new ones */
export const candidatesOf = ({ addresses }, round) =>
  addresses.map(([address, port], index) => ({
    candidate: `candidate:${round}${index} 1 udp ${HOST_PRIORITY - index} ${address} ${port} typ host`,
    sdpMid: "0",
  }));

/** @param {Code} code */
export const writeCode = ({ kind, edition, about, end }) =>
  `#/phones/${kind}/${[edition, about, end.user, end.password, end.fingerprint, ...end.addresses.flat()]}`;

/**
 * @param {string} text
 * @returns {Code | null} null if it is not one of ours
 */
export function readCode(text) {
  const found = CODE.exec(text);
  if (!found) return null;
  const [, kind, edition, about, user, password, fingerprint, places] = found;
  const addresses = [...places.matchAll(/,([^,]+),(\d+)/g)].map(
    ([, address, port]) => /** @type {[string, string]} */ ([address, port]),
  );
  return { kind, edition, about, end: { user, password, fingerprint, addresses } };
}

/**
 * A guess, for explaining a failure: a browser does not tell how large its network is.
 * @param {End} one
 * @param {End} other
 */
export function areOnOneNetwork(one, other) {
  const networks = (/** @type {End} */ { addresses }) =>
    addresses.map(([address]) => /^(\d+\.){3}|^(\w*:){4}|\.local$/.exec(address)?.[0]);
  return networks(one).some((network) => network && networks(other).includes(network));
}
