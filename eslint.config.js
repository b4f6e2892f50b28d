import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error" } },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // The user's text must never become markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/**/*.js", "benches/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
