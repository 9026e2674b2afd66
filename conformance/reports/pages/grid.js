// The grid of cases by targets. It draws a batch at a time, and a test with many cases is one line.
const CELLS_AT_ONCE = 4000;
const MOST_UNFOLDED = 12;
const GRID_PARAMS = ["search", "status", "differ", "open", "lines"];
const body = byId("grid").tBodies[0];
// What the grid shows now. It is not drawn again for the same, so that the focus stays.
let drawn = {};

function showGrid(view, chosenInOrder) {
  const chosen = [...chosenInOrder].sort((a, b) => a - b);
  const changes = changesOf(packed.pairs[pairOf(chosenInOrder)] ?? {});
  const key = JSON.stringify([chosen, GRID_PARAMS.map((name) => view.getAll(name))]);
  for (const option of all("[data-needs-pair]")) option.disabled = !changes.size;
  if (key === drawn.key) return;
  const wanted = [wordsOf(view.get("search")), wordsOf(view.get("status")), view.get("differ")];
  const matching = rows.filter((row) => fits(row, chosen, changes.get(row.id), ...wanted));
  const unfolded = view.getAll("open");
  const lines = linesOf(matching, unfolded);
  const batch = Math.ceil(CELLS_AT_ONCE / (chosen.length + 1));
  const shown = Math.min(lines.length, Math.max(batch, Number(view.get("lines")) || 0));
  drawn = { key, chosen, changes, unfolded, next: shown + batch };
  draw(lines.slice(0, shown));
  byId("more").hidden = shown === lines.length;
  const part = shown < lines.length ? `, the first ${shown} lines shown` : "";
  byId("count").value = `${matching.length} of ${rows.length} cases${part}`;
}

function changesOf(pair) {
  return new Map(Object.entries(pair).flatMap(([kind, ids]) => ids.map((n) => [texts[n], kind])));
}

function fits(row, chosen, change, words, statuses, mustDiffer) {
  const cells = chosen.flatMap((n) => row.columns[n]);
  if (!cells.length) return false;
  if (statuses.length && !statuses.includes(change) && !cells.some((cell) => statuses.includes(cell.status))) return false;
  if (mustDiffer && !differ(cells)) return false;
  if (!words.length) return true;
  row.text ??= `${row.id}\n${row.promise}`.toLowerCase();
  return words.every((word) => row.text.includes(word) || cells.some((cell) => textOf(cell).includes(word)));
}

// Only equal rank counts compare, and a case that did not run says nothing about its target.
function differ(cells) {
  const ran = cells.filter((cell) => cell.status !== "skipped");
  return ran.some((cell) => ran.find((first) => first.nproc === cell.nproc).behaviour !== cell.behaviour);
}

function textOf(cell) {
  cell.text ??= [cell.summary, cell.details, cell.remarks, cell.sets, ...cell.ranks.map((rank) => texts[rank[1]])].join("\n").toLowerCase();
  return cell.text;
}

function linesOf(matching, unfolded) {
  const tests = new Map(matching.map((row) => [row.test, []]));
  for (const row of matching) tests.get(row.test).push(row);
  return [...tests].flatMap(([test, cases]) => {
    if (cases.length <= MOST_UNFOLDED || tests.size === 1) return cases;
    return [{ file: cases[0].file, test, cases }, ...(unfolded.includes(test) ? cases : [])];
  });
}

function draw(lines) {
  const { scrollTop } = body.closest(".scroll");
  body.replaceChildren();
  for (const [n, line] of lines.entries()) {
    if (line.file !== lines[n - 1]?.file) {
      const heading = element("th", { colSpan: drawn.chosen.length + 1, scope: "rowgroup" }, element("span", {}, line.file));
      body.append(element("tr", { className: "file" }, heading));
    }
    body.append(line.cases ? foldedLine(line) : caseLine(line));
  }
  body.closest(".scroll").scrollTop = scrollTop;
  makeTabStop(body.querySelector("a, button"));
}

function caseLine(row) {
  const name = (row.id.slice(row.file.length + 2) || row.id) + row.mark;
  const change = drawn.changes.get(row.id);
  const heading = element("th", { scope: "row", title: row.promise }, name);
  if (change) heading.append(" ", element("b", { className: change }, change));
  const links = (n) => row.columns[n].map((cell) => link(row, n, cell));
  const cells = drawn.chosen.map((n) => element("td", {}, ...(row.columns[n].length ? links(n) : ["-"])));
  return element("tr", {}, heading, ...cells);
}

function foldedLine({ file, test, cases }) {
  const isOpen = drawn.unfolded.includes(test);
  const name = `${isOpen ? "▾" : "▸"} ${test.slice(file.length + 2)}, ${cases.length} cases`;
  const button = element("button", { ariaExpanded: `${isOpen}`, value: test, tabIndex: -1 }, name);
  button.addEventListener("click", () => {
    changeView({ open: isOpen ? drawn.unfolded.filter((other) => other !== test) : [...drawn.unfolded, test] });
    all("button", body).find((button) => button.value === test).focus();
  });
  const cells = drawn.chosen.map((n) => element("td", {}, ...tally(cases.flatMap((row) => row.columns[n]))));
  return element("tr", { className: "folded" }, element("th", { scope: "row" }, button), ...cells);
}

function tally(cells) {
  const counts = new Map();
  for (const { status } of cells) counts.set(status, (counts.get(status) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]);
  return sorted.map(([status, count]) => element("span", { className: `status ${status}` }, `${count} ${status}`));
}

function link(row, position, cell) {
  const href = `#${new URLSearchParams({ case: row.id, target: targets[position], nproc: cell.nproc })}`;
  const label = cell.behaviour.length > 26 ? `${cell.behaviour.slice(0, 24)}…` : cell.behaviour;
  const size = cell.nproc === packed.usualSize ? [] : [element("small", {}, ` ${counted(cell.nproc, "rank")}`)];
  return element("a", { href, className: `status ${cell.status}`, tabIndex: -1 }, label + cell.marks, ...size);
}

// The grid is one stop for Tab, and the arrow keys move within it.
function makeTabStop(target) {
  for (const earlier of all("[tabindex='0']", body)) earlier.tabIndex = -1;
  if (target) target.tabIndex = 0;
}

function neighbourOf(target, key) {
  const line = target.closest("tr");
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const stops = all("a, button", line);
    return stops[stops.indexOf(target) + (key === "ArrowLeft" ? -1 : 1)];
  }
  const step = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[key];
  for (let next = line[step]; next; next = next[step]) {
    const stop = next.cells[target.closest("td, th").cellIndex]?.querySelector("a") ?? next.querySelector("a, button");
    if (stop) return stop;
  }
}

body.addEventListener("keydown", (event) => {
  const next = event.key.startsWith("Arrow") && neighbourOf(event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
// The first column stays in place, so a cell must be scrolled out from under it.
body.addEventListener("focusin", ({ target }) => {
  makeTabStop(target);
  const covered = target.closest("tr").cells[0].getBoundingClientRect().right - target.getBoundingClientRect().left;
  if (target.closest("td") && covered > 0) body.closest(".scroll").scrollLeft -= covered + 8;
});
byId("more").addEventListener("click", () => changeView({ lines: `${drawn.next}` }, { replaces: true }));
