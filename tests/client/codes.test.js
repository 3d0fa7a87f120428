// What two phones tell each other in QR codes.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as codes from "../../src/kortbord/web/phones/codes.js";

const { areOnOneNetwork, candidatesOf, descriptionOf, endOf, readCode, writeCode } = codes;
const FINGERPRINT = Array.from({ length: 32 }, (_, at) => (at * 8).toString(16).padStart(2, "0"))
  .join(":")
  .toUpperCase();

const described = (...addresses) =>
  endOf(
    [
      "a=ice-ufrag:a+/Z",
      "a=ice-pwd:rYJ/0KFprZfdXAQvMZjJqxP+",
      `a=fingerprint:sha-256 ${FINGERPRINT}`,
      "a=candidate:9 1 tcp 1518280447 192.168.1.5 9 typ host tcptype active",
      ...addresses.map((address) => `a=candidate:1 1 UDP 2122260223 ${address} 50000 typ host generation 0`),
    ].join("\r\n"),
  );
const invitation = (end) => ({ kind: "join", edition: "0123abcd", about: "BCDFGH", end });

test("a code gives the other phone all that WebRTC needs", () => {
  const code = invitation(described("fe80::1:2", "192.168.1.5", "1f4c-77.local"));
  const read = readCode(`https://example.org/cards/${writeCode(code)}`);
  assert.deepEqual(read, code);
  const { sdp } = descriptionOf("offer", read.end);
  for (const line of [`sha-256 ${FINGERPRINT}`, "ufrag:a+/Z", "pwd:rYJ/0KFprZfdXAQvMZjJqxP+"])
    assert.ok(sdp.includes(`${line}\r\n`));
  assert.match(candidatesOf(read.end, 1)[0].candidate, / udp \d+ 192\.168\.1\.5 50000 typ host$/);
});

test("a reply names the invitation, whatever letters WebRTC chose for it", () => {
  const reply = { ...invitation(described("192.168.1.6")), kind: "reply", about: "a+/Z" };
  assert.deepEqual(readCode(writeCode(reply)), reply);
});

test("mobile data does not crowd the Wi-Fi out of a code", () => {
  const mobile = Array.from({ length: 9 }, (_, at) => `2001:db8:0:${at}::1`);
  const { addresses } = readCode(writeCode(invitation(described(...mobile, "172.20.10.1")))).end;
  assert.deepEqual([addresses.length, addresses[0][0]], [6, "172.20.10.1"]);
});

test("anything else is not ours, and adds no line to a description", () => {
  const good = writeCode(invitation(described("192.168.1.5")));
  const changed = [good.slice(0, 60), `${good}\n`, good.replace("a+/Z", "abcd\r\na=x"), `${good},a b,1`];
  for (const text of ["", "https://example.org/", "WIFI:S:Hytta;;", ...changed])
    assert.equal(readCode(text), null);
});

test("two networks are told from one", () => {
  assert.ok(areOnOneNetwork(described("10.1.1.1", "192.168.1.5"), described("192.168.1.77")));
  assert.ok(!areOnOneNetwork(described("192.168.1.5"), described("192.168.0.5")));
  assert.ok(!areOnOneNetwork(described(), described()));
});
