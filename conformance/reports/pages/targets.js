// The targets that a reader chooses decide what the rest of the page shows. Two are compared.
const NO_TARGET = "none";
const boxes = all("[data-choose]");
const sides = all("[data-side]");

function chosenIn(view) {
  const named = view.getAll("show");
  const known = named.map((label) => targets.indexOf(label)).filter((n) => n >= 0);
  return known.length || named.includes(NO_TARGET) ? [...new Set(known)] : targets.map((_, n) => n);
}

// Releases are compared from the older to the newer, in whichever order they were chosen.
function pairOf(chosen) {
  const keys = chosen.length === 2 ? [chosen.join(" "), [...chosen].reverse().join(" ")] : [];
  return keys.find((key) => key in packed.pairs);
}

function showTargets(chosen) {
  for (const box of boxes) box.checked = chosen.includes(Number(box.dataset.choose));
  for (const part of all("[data-column]")) part.hidden = !chosen.includes(Number(part.dataset.column));
  for (const count of all("[data-chosen]")) count.textContent = `${chosen.length} of ${targets.length}`;
  for (const [n, side] of sides.entries()) side.value = chosen.length <= 2 ? (targets[chosen[n]] ?? "") : "";
  const pair = pairOf(chosen);
  for (const answer of all("[data-pair]")) answer.hidden = answer.dataset.pair !== pair;
  for (const hint of all("[data-no-pair]")) hint.hidden = chosen.length !== 2 || Boolean(pair);
}

function choose(labels) {
  changeView({ show: labels.length === targets.length ? null : labels.length ? labels : NO_TARGET });
}

for (const box of boxes) {
  box.addEventListener("change", () => choose(boxes.filter((box) => box.checked).map((box) => targets[box.dataset.choose])));
}
for (const side of sides) {
  side.addEventListener("change", () => changeView({ show: sides.map((side) => side.value) }));
}
for (const button of all("[data-choose-all]")) {
  button.addEventListener("click", () => choose(button.dataset.chooseAll ? targets : []));
}
