const js = require("@eslint/js");

module.exports = [
  js.configs.recommended,
  // `tsc` finds the names that are undefined, and knows Node's own.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
];
