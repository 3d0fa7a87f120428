// What the browser keeps. Each tab is a copy of the module of its own.

import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

globalThis.crypto ??= webcrypto; // Node.js 18 has none

/** Like the browser's, it has what is stored as its own keys. */
class LocalStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

let tabs = 0;
async function openTab() {
  const tab = await import(`../../src/kortbord/web/lib/storage.js?tab=${++tabs}`);
  await tab.openStorage();
  return tab;
}
const fixture = (name) => JSON.parse(readFileSync(new URL(`../browser/fixtures/${name}`, import.meta.url)));

beforeEach(() => {
  globalThis.localStorage = new LocalStorage();
  globalThis.addEventListener = () => {};
});

test("two tabs see each other's changes, and have one secret", async () => {
  const [one, other] = [await openTab(), await openTab()];
  const heard = [];
  other.watchStorage((name) => heard.push(name));
  one.remember("theme", "dark");
  other.remember("sound", false);
  assert.deepEqual([one.recall("sound", true), other.recall("theme", null)], [false, "dark"]);
  await other.stored();
  assert.deepEqual(heard, ["theme"]);
  assert.equal(one.deviceSecret(), other.deviceSecret());
  assert.deepEqual(Object.keys(localStorage), ["kortbord"]);
});

test("two tabs that write at the same moment lose neither change", async () => {
  const [one, other] = [await openTab(), await openTab()];
  const before = localStorage.kortbord;
  one.remember("theme", "dark");
  localStorage.kortbord = before; // the other tab's process has not heard of it yet
  other.remember("sound", false);
  one.recall("sound", true); // as the storage event does
  const later = await openTab();
  assert.deepEqual([later.recall("theme", null), later.recall("sound", true)], ["dark", false]);
});

test("an older copy does not bring back what was forgotten", async () => {
  const tab = await openTab();
  tab.remember("owner", "secret");
  const older = localStorage.kortbord;
  tab.remember("owner", null);
  localStorage.kortbord = older;
  assert.equal(tab.recall("owner", ""), "");
  assert.equal((await openTab()).recall("owner", ""), "");
});

test("a change wins although the clock has been set back", async () => {
  const values = { theme: [Date.now() + 1e9, "dark"] };
  localStorage.kortbord = JSON.stringify({ version: 3, values });
  const [one, other] = [await openTab(), await openTab()];
  one.remember("theme", "light");
  assert.equal(other.recall("theme", null), "light");
});

test("damaged storage is an empty one", async () => {
  for (const text of ["{", "null", "7", '{"values": 3}', '{"values": {"theme": null}}']) {
    localStorage.kortbord = text;
    const tab = await openTab();
    assert.equal(tab.recall("theme", "none"), "none");
    tab.remember("theme", "dark");
    assert.equal((await openTab()).recall("theme", null), "dark");
  }
});

test("where storage is full, values last for the page and the old keys stay", async (context) => {
  Object.assign(localStorage, fixture("storage-1.json"));
  context.mock.method(LocalStorage.prototype, "setItem", () => assert.fail("full"));
  const tab = await openTab();
  tab.remember("theme", "light");
  assert.deepEqual([tab.recall("theme", null), tab.isUnsaved()], ["light", true]);
  assert.deepEqual({ ...localStorage }, fixture("storage-1.json"));
});

test("the keys of both releases become one object", async () => {
  Object.assign(localStorage, fixture("storage-1.json"), { "another app": "1" });
  const first = await openTab();
  assert.deepEqual(["language", "theme", "sound"].map(first.recall), ["nb", "dark", false]);
  assert.deepEqual(Object.keys(first.recall("earlier")), ["tables", "name", "level", "pace"]);
  assert.deepEqual(Object.keys(localStorage), ["another app", "kortbord"]);

  globalThis.localStorage = Object.assign(new LocalStorage(), fixture("storage-2.json").alone);
  localStorage["kortbord.unfinished-starts"] = "2";
  const earlier = (await openTab()).recall("earlier");
  assert.deepEqual([earlier.name, earlier.face, earlier.tables.length], ["Kari", "troll", 2]);
  assert.deepEqual(Object.keys(JSON.parse(localStorage.kortbord).values), ["earlier"]);
});
