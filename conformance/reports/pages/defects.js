// The cards of the defects: those of the chosen targets that fit the search and the filters.
const FIRST_DEFECTS = 12;
const cards = all("#causes article").map((card) => ({
  card,
  ...JSON.parse(card.dataset.facts),
  text: `${card.dataset.words} ${all("h3, p:not(.targets), li", card).map((part) => part.textContent).join(" ")}`.toLowerCase(),
}));

function showDefects(view, chosen) {
  if (!byId("causes")) return;
  const [words, activity, kind] = [wordsOf(view.get("defect")), view.get("activity"), view.get("kind")];
  const ofChosen = cards.filter(({ columns }) => columns.some((n) => chosen.includes(n)));
  const fitting = ofChosen.filter(
    ({ text, activities, kinds }) =>
      words.every((word) => text.includes(word)) &&
      (!activity || activities[activity]?.some((n) => chosen.includes(n))) &&
      (!kind || kinds.includes(kind)),
  );
  const shown = new Set(view.get("all") ? fitting : fitting.slice(0, FIRST_DEFECTS));
  for (const entry of cards) entry.card.hidden = !shown.has(entry);
  for (const { card } of shown) pointLinks(card, chosen);
  const part = fitting.length < ofChosen.length ? `${fitting.length} of ` : "";
  byId("defects").textContent = part + counted(ofChosen.length, "distinct defect");
  Object.assign(byId("all-defects"), { hidden: shown.size === fitting.length, textContent: `Show all ${fitting.length}` });
}

// Each of a card's cases opens on the first chosen target that has it.
function pointLinks(card, chosen) {
  for (const link of all("[data-links]", card)) {
    const links = JSON.parse(link.dataset.links);
    const href = chosen.map((n) => links[n]).find(Boolean);
    link.parentElement.hidden = !href;
    if (href) link.setAttribute("href", href);
  }
}

byId("all-defects")?.addEventListener("click", () => changeView({ all: "1" }));

// The script is selected as well, since a browser may refuse a local file its clipboard.
for (const button of all(".copy")) {
  button.addEventListener("click", async () => {
    const script = button.nextElementSibling;
    getSelection().selectAllChildren(script);
    const isCopied = await navigator.clipboard?.writeText(script.textContent).then(() => true, () => false);
    button.textContent = isCopied ? "Copied" : "Selected: press Ctrl+C";
  });
}
