// The weights of both fits, and their grids of penalties where those differ.

function picture(shown) {
  if (!["coef", "intercept", "alphas"].some((name) => fieldDiffers(shown, name))) return null;
  const both = (name) => [shown.expected, shown.answer].map((side) => [side[name]].flat(2));
  return {
    parts: pair(
      "alphas" in shown.expected && fieldDiffers(shown, "alphas") && headed("Penalties", pairedValues(shown, ...both("alphas"), "place in the grid")),
      headed("Weights", pairedValues(shown, ...both("coef"), "position in coef")),
      headed("Intercept", valueLine(shown, "intercept"))),
  };
}
