// The grid of cases by targets. It draws a batch at a time, and a test with many cases is one line.
const CELLS_AT_ONCE = 4000;
const MOST_UNFOLDED = 12;
const body = byId("grid").tBodies[0];
const unfolded = new Set();
let matching = [];
let lines = [];
let shown = 0;

function fits(row, words, statuses, mustDiffer) {
  const cells = chosen.map((n) => row.cells[n]).filter(Boolean);
  if (!cells.length) return false;
  if (statuses.length && !cells.some((cell) => statuses.includes(cell.status))) return false;
  // A case that did not run says nothing about its target.
  const ran = cells.filter((cell) => cell.status !== "skipped");
  if (mustDiffer && new Set(ran.map((cell) => cell.behaviour)).size < 2) return false;
  if (!words.length) return true;
  const said = () => row.cells.filter(Boolean).flatMap((cell) => [cell.summary, cell.remarks]);
  row.haystack ??= [row.id, row.promise, ...new Set(said())].join("\n").toLowerCase();
  return words.every((word) => row.haystack.includes(word));
}

function filter() {
  const wordsOf = (id) => byId(id).value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = [wordsOf("search"), wordsOf("status"), byId("differ").checked];
  matching = rows.filter((row) => fits(row, ...wanted));
  draw(0);
}

function draw(least) {
  const tests = new Map(matching.map((row) => [row.test, []]));
  for (const row of matching) tests.get(row.test).push(row);
  lines = [...tests].flatMap(([test, cases]) => {
    if (cases.length <= MOST_UNFOLDED || tests.size === 1) return cases;
    return [{ file: cases[0].file, test, cases }, ...(unfolded.has(test) ? cases : [])];
  });
  shown = 0;
  body.replaceChildren();
  do showMore();
  while (shown < Math.min(least, lines.length));
}

function showMore() {
  const end = Math.min(lines.length, shown + Math.ceil(CELLS_AT_ONCE / (chosen.length + 1)));
  for (; shown < end; shown++) {
    const line = lines[shown];
    if (line.file !== lines[shown - 1]?.file) {
      const heading = element("th", { colSpan: chosen.length + 1, scope: "rowgroup" }, line.file);
      body.append(element("tr", { className: "file" }, heading));
    }
    body.append(line.cases ? foldedLine(line) : caseLine(line));
  }
  byId("more").hidden = shown === lines.length;
  const part = shown < lines.length ? `, the first ${shown} lines shown` : "";
  byId("count").value = `${matching.length} of ${rows.length} cases${part}`;
}

function caseLine(row) {
  const name = (row.id.slice(row.file.length + 2) || row.id) + row.mark;
  const cells = chosen.map((n) => element("td", {}, row.cells[n] ? link(row, n) : "-"));
  return element("tr", {}, element("th", { scope: "row", title: row.promise }, name), ...cells);
}

function foldedLine({ file, test, cases }) {
  const isOpen = unfolded.has(test);
  const name = `${isOpen ? "▾" : "▸"} ${test.slice(file.length + 2)}, ${cases.length} cases`;
  const button = element("button", { ariaExpanded: `${isOpen}`, value: test }, name);
  button.addEventListener("click", () => {
    const { scrollTop } = body.closest(".scroll");
    unfolded.delete(test) || unfolded.add(test);
    draw(shown);
    body.closest(".scroll").scrollTop = scrollTop;
    [...body.querySelectorAll("button")].find((button) => button.value === test).focus();
  });
  const cells = chosen.map((n) => element("td", {}, ...tally(cases.map((row) => row.cells[n]))));
  return element("tr", { className: "folded" }, element("th", { scope: "row" }, button), ...cells);
}

function tally(cells) {
  const counts = new Map();
  for (const { status } of cells.filter(Boolean)) counts.set(status, (counts.get(status) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]);
  return sorted.map(([status, count]) => element("span", { className: `status ${status}` }, `${count} ${status}`));
}

function link(row, position) {
  const cell = row.cells[position];
  const [target, nproc] = columns[position];
  const href = `#${new URLSearchParams({ case: row.id, target, nproc })}`;
  const label = cell.behaviour.length > 26 ? `${cell.behaviour.slice(0, 24)}…` : cell.behaviour;
  return element("a", { href, className: `status ${cell.status}` }, label + cell.marks);
}

// Tab would have to pass every cell, so the arrow keys move through the grid.
function moveInGrid(event) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const from = event.target.closest("td");
  if (!move || !from) return;
  let [y, x] = [from.parentElement.sectionRowIndex, from.cellIndex];
  while (body.rows[(y += move[0])] && (x += move[1]) > 0 && x <= chosen.length) {
    const next = body.rows[y].cells[x]?.querySelector("a");
    if (next) {
      event.preventDefault();
      return next.focus();
    }
  }
}

byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
body.addEventListener("keydown", moveInGrid);
for (const topic of document.querySelectorAll("[data-search]")) {
  topic.addEventListener("click", () => {
    byId("filters").reset();
    byId("search").value = topic.dataset.search;
    filter();
  });
}
