// The way out of a page that can be reached from several others.

import { navigate } from "../lib/address.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";

export const goBack = () => (history.length > 1 ? history.back() : navigate("/"));

export const backButton = () => iconButton("back", t("Back"), goBack);
