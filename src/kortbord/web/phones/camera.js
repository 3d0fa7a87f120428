// Reads QR codes through the camera.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

const LOOK_MS = 100;
const WANTED = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };

export const viewfinder = () =>
  h("video.viewfinder", { playsinline: true, "aria-label": t("What the camera sees") });

/**
 * Switches the camera on, and shows it in the `viewfinder`. It throws what `cameraTrouble` explains.
 * @param {AbortSignal} signal switches it off
 * @param {(text: string) => unknown} oncode called once for each code that comes into view
 */
export async function scan(signal, oncode) {
  const { default: decode } = await import("qr/decode.js");
  let stream = await navigator.mediaDevices.getUserMedia(WANTED);
  const canvas = document.createElement("canvas");
  const drawing = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );

  /** @param {HTMLVideoElement} video */
  async function look(video) {
    // A phone that is locked takes the camera away.
    if (!stream.active) stream = await navigator.mediaDevices.getUserMedia(WANTED);
    if (video.srcObject !== stream) Object.assign(video, { muted: true, autoplay: true, srcObject: stream });
    const { videoWidth: width, videoHeight: height } = video;
    Object.assign(canvas, { width, height });
    drawing.drawImage(video, 0, 0);
    return decode(drawing.getImageData(0, 0, width, height));
  }

  async function watch() {
    for (let last = ""; !signal.aborted;) {
      const video = /** @type {HTMLVideoElement | null} */ (document.querySelector(".viewfinder"));
      // It throws when there is no picture yet, or no code in it.
      const text = video && !document.hidden && (await look(video).catch(() => null));
      if (text && text !== last && !signal.aborted) oncode((last = text));
      await new Promise((resume) => setTimeout(resume, LOOK_MS));
    }
    for (const track of stream.getTracks()) track.stop();
  }
  watch();
}

/** @param {any} error */
export function cameraTrouble(error) {
  if (!isSecureContext) return t("The camera works only when Kortbord is opened from an https address.");
  if (!navigator.mediaDevices || !globalThis.RTCPeerConnection || error.name === "NotFoundError")
    return t("This browser has no camera, or cannot reach other phones. Open Kortbord in Safari or Chrome.");
  return error.name === "NotAllowedError"
    ? t("Kortbord may not use the camera. Allow it in the browser’s settings for this site, and try again.")
    : t("The camera does not start. Close other apps that use it, and try again.");
}
