// The transport to the Python that runs in this browser.

import { address, dropSecrets } from "../lib/address.js";
import { loadStyle, part } from "../lib/loading.js";
import { recall } from "../lib/storage.js";
import { banner, pythonTrouble } from "./banner.js";
import { callPython, subscribeToPython } from "./calls.js";
import { hasStarted } from "./engine.js";
import { keptAnswer } from "./last-table.js";
import { adoptSeatKeys } from "./seat-keys.js";
import { status } from "./status.js";

/** @type {Transport["call"]} */
async function call(method, path, { body, token }) {
  // Asked now that there is something to keep, since Firefox puts the question to the player.
  if (method === "POST" && path === "/tables") navigator.storage?.persist?.().catch(console.warn);
  const kept = status.python === "starting" && token !== null && keptAnswer(path);
  if (kept) return kept;
  try {
    return await callPython(method, path, JSON.stringify(body) ?? "", token === null);
  } catch (error) {
    const trouble = pythonTrouble();
    if (trouble) return { status: 501, body: { code: "no_python", text: { en: trouble } } };
    console.error(error);
    throw error;
  }
}

/** @type {Transport} */
const transport = { offers: ["phones", "messages"], call, subscribe: subscribeToPython, banner };
export default transport;

hasStarted.then(adoptSeatKeys).catch(console.warn);
await loadStyle("pocket/style.css");

for (const code of recall("hosted", [])) (await part("phones/hosting.js")).host(code, transport);
// A link to another phone does not outlast the page, so its guest goes straight to the camera.
const visit = recall("visit", { code: null, isScreen: false });
if (address().code === visit.code) dropSecrets(`/phones/join${visit.isScreen ? "?screen" : ""}`);
