// The whole view lives in the address. Controls and links change that, and the page follows it.
const address = () => new URLSearchParams(location.hash.slice(1));

function changeView(changes, { replaces = false } = {}) {
  const next = address();
  for (const [name, values] of Object.entries(changes)) {
    next.delete(name);
    for (const value of [values].flat().filter(Boolean)) next.append(name, value);
  }
  history[replaces ? "replaceState" : "pushState"](null, "", `#${next}`);
  showView();
}

function showView() {
  const view = address();
  for (const control of all("[data-param]")) {
    const value = view.get(control.dataset.param) ?? "";
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.value !== value) control.value = value;
  }
  const chosen = chosenIn(view);
  showTargets(chosen);
  showDefects(view, chosen);
  showGrid(view, chosen);
  showCell(view);
}

// All that is typed into a box at one go is one step of the history.
let typedInto = null;
for (const control of all("[data-param]")) {
  control.addEventListener("input", () => {
    const value = control.type === "checkbox" ? control.checked && "1" : control.value;
    changeView({ [control.dataset.param]: value, lines: null }, { replaces: typedInto === control });
    typedInto = control.type === "search" ? control : null;
  });
  control.addEventListener("blur", () => (typedInto = null));
}
for (const form of all("form[role=search]")) form.addEventListener("submit", (event) => event.preventDefault());

// A link changes what it names, and keeps the rest. `at` names the section to go to.
addEventListener("click", (event) => {
  const href = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const changes = href.includes("=") ? Object.fromEntries(new URLSearchParams(href)) : { at: href };
  changeView(changes);
  goTo(changes.at);
});

function goTo(id) {
  byId(id)?.scrollIntoView();
  byId(id)?.focus({ preventScroll: true });
}

addEventListener("hashchange", () => {
  typedInto = null;
  showView();
});
showView();
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") byId(address().get("at"))?.scrollIntoView();
