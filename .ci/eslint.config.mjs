import { createRequire } from "node:module";

const installed = createRequire(`${process.env.TOOLGATE_TOOLS}/console/`);

export default [
  installed("@eslint/js").configs.recommended,
  {
    rules: {
      // tsc knows the browser's globals.
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-globals": ["error", "localStorage", "sessionStorage", "indexedDB"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "cookie"].map((property) => ({
          property,
        })),
      ],
    },
  },
];
