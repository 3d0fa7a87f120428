// All that the pages need of this game.

export { default as about } from "./about.js";
export { default as ending } from "./ending.js";
export { default as lesson } from "./lesson.js";
export { default as play } from "./play.js";
export { default as rules } from "./rules.js";
