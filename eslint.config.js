import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/", "editors/"] },
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: {
            "eqeqeq": "error",
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            // The input's text must stay text.
            "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
        },
    },
    { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
