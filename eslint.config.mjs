import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "web/dist/", "release/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Go: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["web/**"],
    languageOptions: { globals: { fs: "readonly" } },
    rules: {
      // A game's text must never become markup.
      "no-restricted-properties": ["error",
        { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["web/worker/**"], languageOptions: { globals: { FLINT_OFFLINE: "readonly" } } },
  { files: ["bench/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
