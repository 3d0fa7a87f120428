import { h } from "./dom.js";
import { t } from "./language.js";
import { loadGame } from "./loading.js";
import { attempt, openSheet } from "./screen.js";

/** @param {Rule} rule */
const ruleView = ([text, ...picture]) => h("li", h(".picture", { "aria-hidden": true }, picture), text);

/** @param {RuleSection} section */
function sectionView({ title, lead, points = [] }) {
  const items = points.flatMap((point) => (point ? ruleView(point) : []));
  if (!lead && !items.length) return null;
  return h(
    "section.prose",
    null,
    h("h3", null, title),
    lead && h("p", null, lead),
    items.length > 0 && h("ul.rules", null, items),
  );
}

/**
 * @param {string} game
 * @param {Table} [table] whose options the rules should follow
 */
export const openRules = (game, table) =>
  attempt(async () => {
    const { rules } = await loadGame(game);
    openSheet(() => ({ title: t("How to play"), wide: true, body: rules.sections(table).map(sectionView) }));
  });
