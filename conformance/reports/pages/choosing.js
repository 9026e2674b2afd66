// The targets that a reader chooses on their cards decide what the rest of the page shows.
const boxes = [...document.querySelectorAll("[data-choose]")];
let mostDefects = 12;

function choose() {
  if (boxes.length) chosen = boxes.filter((box) => box.checked).map((box) => Number(box.dataset.choose));
  for (const cell of document.querySelectorAll("[data-column]")) {
    cell.hidden = !chosen.includes(Number(cell.dataset.column));
  }
  showDefects();
  filter();
}

function showDefects() {
  const every = [...document.querySelectorAll("[data-columns]")];
  const ofChosen = every.filter((card) => card.dataset.columns.split(" ").some((n) => chosen.includes(Number(n))));
  const first = new Set(ofChosen.slice(0, mostDefects));
  for (const defect of every) defect.hidden = !first.has(defect);
  const label = `Show all ${ofChosen.length} defects of the chosen targets`;
  if (every.length) Object.assign(byId("all-defects"), { hidden: ofChosen.length === first.size, textContent: label });
}

for (const box of boxes) box.addEventListener("change", choose);
for (const button of document.querySelectorAll("[data-choose-all]")) {
  button.addEventListener("click", () => {
    for (const box of boxes) box.checked = Boolean(button.dataset.chooseAll);
    choose();
  });
}
byId("all-defects")?.addEventListener("click", () => {
  mostDefects = Infinity;
  showDefects();
});
choose();
