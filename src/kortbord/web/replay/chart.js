// A line for each player or team over the course of a game. A tap goes to that moment.

import { seatColour } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { listOf, percent, say, t } from "../lib/language.js";

const WIDTH = 320;
const HEIGHT = 110;
const MARGIN = 38;
// Dashes as well as colours tell the lines apart.
const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4"];

/** @typedef {{seats: Sitter[], teams: number[][], end: number, now: number, go(move: number): void}} Timeline */
/** @typedef {{move: number, values: number[]}} Point A value for each team. */

/**
 * Whole numbers that add up to 100: the largest remainders are rounded up.
 * @param {number[]} chances
 */
function percentages(chances) {
  const exact = chances.map((chance) => (100 * chance) / sum(chances));
  const whole = exact.map(Math.floor);
  const byRemainder = [...exact.keys()].sort((one, other) => (exact[other] % 1) - (exact[one] % 1));
  for (const index of byRemainder.slice(0, 100 - sum(whole))) whole[index] += 1;
  return whole;
}

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {Timeline} timeline
 * @param {CoachReview} review
 * @param {number} seat whose mistakes are marked
 */
export function chancesChart(timeline, { turns, seats }, seat) {
  const points = turns.map(({ move, chances }) => ({
    move,
    values: percentages(timeline.teams.map(([first]) => chances[first])),
  }));
  const team = timeline.teams.findIndex((members) => members.includes(seat));
  const dots = seats[seat].mistakes.map(({ move }) => ({ move, value: pointAt(points, move).values[team] }));
  const format = (/** @type {number} */ whole) => percent(whole / 100);
  return lineChart(timeline, { title: t("Winning chances"), points, top: 100, format, dots });
}

/**
 * @param {Timeline} timeline
 * @param {string} title
 * @param {Frame[]} frames
 */
export function raceChart(timeline, title, frames) {
  const points = frames.map(({ left }, move) => ({
    move,
    values: timeline.teams.map((members) => sum(members.map((seat) => left[seat]))),
  }));
  const most = points.reduce((top, { values }) => Math.max(top, ...values), 1);
  return lineChart(timeline, { title, points, top: most + (most % 2), format: String, dots: [] });
}

/**
 * @param {Point[]} points
 * @param {number} move
 */
const pointAt = (points, move) => points.filter((point) => point.move <= move).at(-1) ?? points[0];

/**
 * @param {Timeline} timeline
 * @param {object} chart
 * @param {string} chart.title
 * @param {Point[]} chart.points
 * @param {number} chart.top the value at the top edge
 * @param {(value: number) => string} chart.format
 * @param {{move: number, value: number}[]} chart.dots
 */
function lineChart({ seats, teams, end, now, go }, { title, points, top, format, dots }) {
  const x = (/** @type {number} */ move) => ((move / Math.max(end, 1)) * WIDTH).toFixed(1);
  const y = (/** @type {number} */ value) => (HEIGHT - (value / top) * HEIGHT).toFixed(1);
  const stroke = (/** @type {number} */ team) => ({
    stroke: seatColour(teams[team][0]),
    "stroke-dasharray": DASHES[team % DASHES.length],
  });
  const onclick = (/** @type {any} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * (WIDTH + MARGIN + 4) - MARGIN;
    go(Math.round((across / WIDTH) * end));
  };
  const legend = (/** @type {number[]} */ members, /** @type {number} */ team) =>
    h(
      "li.name-tag",
      h(
        "svg",
        { viewBox: "0 0 26 6", "aria-hidden": true },
        h("polyline", { ...stroke(team), points: "0,3 26,3" }),
      ),
      h("span.name", { translate: "no" }, listOf(members.map((seat) => say(seats[seat].name)))),
      h("span.value", format(pointAt(points, now).values[team])),
    );
  const viewBox = `${-MARGIN} -8 ${WIDTH + MARGIN + 4} ${HEIGHT + 16}`;
  return h(
    "section.chart.panel",
    { key: title },
    h("h2", title),
    h(
      "svg",
      { viewBox, role: "img", "aria-label": title, onclick },
      [0, top / 2, top].map((value) => [
        h("path.grid", { d: `M0 ${y(value)}H${WIDTH}` }),
        h("text", { x: -4, y: y(value) }, format(value)),
      ]),
      teams.map((_, team) =>
        h("polyline", {
          ...stroke(team),
          points: points.map(({ move, values }) => `${x(move)},${y(values[team])}`).join(" "),
        }),
      ),
      h("path.now", { d: `M${x(now)} -6V${HEIGHT + 6}` }),
      dots.map(({ move, value }) => h("circle", { cx: x(move), cy: y(value), r: 4 })),
    ),
    h("ul.legend", teams.map(legend)),
    dots.length > 0 && h("small", t("The dots are the turns that the coach points out.")),
  );
}
