// A line for each seat over the course of a game. A tap goes to that moment.

import { seatColour } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/language.js";

const WIDTH = 320;
const HEIGHT = 110;
const MARGIN = 34;
// Dashes as well as colours tell the lines apart.
const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4"];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {Seat[]} chart.seats
 * @param {{move: number, values: number[]}[]} chart.points
 * @param {number} chart.top the value at the top edge
 * @param {(value: number) => string} chart.format
 * @param {number} chart.now
 * @param {(move: number) => void} chart.go
 */
export function lineChart({ title, seats, points, top, format, now, go }) {
  const end = Math.max(points[points.length - 1].move, 1);
  const x = (/** @type {number} */ move) => ((move / end) * WIDTH).toFixed(1);
  const y = (/** @type {number} */ value) => (HEIGHT - (value / top) * HEIGHT).toFixed(1);
  const stroke = (/** @type {number} */ seat) => ({
    stroke: seatColour(seat),
    "stroke-dasharray": DASHES[seat % DASHES.length],
  });
  const current = points.filter((point) => point.move <= now).at(-1) ?? points[0];
  const onclick = (/** @type {any} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * (WIDTH + MARGIN + 4) - MARGIN;
    go(Math.round((across / WIDTH) * end));
  };
  return h(
    "section.chart.panel",
    { key: title },
    h("h2", null, title),
    h(
      "svg",
      {
        viewBox: `${-MARGIN} -8 ${WIDTH + MARGIN + 4} ${HEIGHT + 16}`,
        role: "img",
        "aria-label": title,
        onclick,
      },
      [0, top / 2, top].map((value) => [
        h("path.grid", { d: `M0 ${y(value)}H${WIDTH}` }),
        h("text", { x: -4, y: y(value) }, format(value)),
      ]),
      seats.map((_, seat) =>
        h("polyline", {
          ...stroke(seat),
          points: points.map(({ move, values }) => `${x(move)},${y(values[seat])}`).join(" "),
        }),
      ),
      h("path.now", { d: `M${x(now)} -6V${HEIGHT + 6}` }),
    ),
    h(
      "ul.legend",
      null,
      seats.map((seat, number) =>
        h(
          "li.name-tag",
          null,
          h(
            "svg",
            { viewBox: "0 0 26 6", "aria-hidden": true },
            h("polyline", { ...stroke(number), points: "0,3 26,3" }),
          ),
          h("span.name", null, say(seat.name)),
          format(current.values[number]),
        ),
      ),
    ),
  );
}
