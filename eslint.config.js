import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      // Names come from players, so text never becomes markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["scripts/**", "tests/client/**"], languageOptions: { globals: globals.node } },
];
