"use strict";
// Texts come from ranks and users. They reach the page as text nodes only, never as markup.
const byId = (id) => document.getElementById(id);
const { columns, rows: packedRows, texts } = JSON.parse(byId("data").textContent);
const CELLS_AT_ONCE = 4000;
const body = byId("grid").tBodies[0];
let matching = [];
let shown = 0;

const rows = packedRows.map(([id, level, promise, mark, cells]) => ({
  id: texts[id],
  level: texts[level],
  promise: texts[promise],
  mark: texts[mark],
  cells: cells.map((cell) => cell && unpack(cell)),
}));

function unpack(cell) {
  const [status, marks, summary, details, remarks, commands] = cell.slice(0, 6).map((n) => texts[n]);
  const behaviour = status === "observed" ? `= ${summary}` : status;
  return { status, marks, summary, details, remarks, commands, behaviour, ranks: cell.slice(6) };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fits(row, words, statuses, mustDiffer) {
  const cells = row.cells.filter(Boolean);
  if (statuses.length && !cells.some((cell) => statuses.includes(cell.status))) return false;
  if (mustDiffer && !targetsDiffer(row)) return false;
  if (!words.length) return true;
  const said = cells.flatMap((cell) => [cell.summary, cell.remarks]);
  row.haystack ??= [row.id, row.promise, ...new Set(said)].join("\n").toLowerCase();
  return words.every((word) => row.haystack.includes(word));
}

// A case that did not run says nothing about its target.
function targetsDiffer(row) {
  const ran = row.cells.filter((cell) => cell && cell.status !== "skipped");
  return new Set(ran.map((cell) => cell.behaviour)).size > 1;
}

function filter() {
  const wordsOf = (id) => byId(id).value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = [wordsOf("search"), wordsOf("status"), byId("differ").checked];
  matching = rows.filter((row) => fits(row, ...wanted));
  shown = 0;
  body.replaceChildren();
  showMore();
}

function showMore() {
  const end = Math.min(matching.length, shown + Math.ceil(CELLS_AT_ONCE / (columns.length + 1)));
  const fileOf = (row) => row && row.id.split("::")[0];
  for (; shown < end; shown++) {
    const row = matching[shown];
    const file = fileOf(row);
    if (file !== fileOf(matching[shown - 1])) {
      const heading = element("th", { colSpan: columns.length + 1, scope: "rowgroup" }, file);
      body.append(element("tr", { className: "file" }, heading));
    }
    const name = (row.id.slice(file.length + 2) || row.id) + row.mark;
    const cells = row.cells.map((cell, n) => element("td", {}, cell ? link(row, n) : "-"));
    body.append(element("tr", {}, element("th", { scope: "row", title: row.promise }, name), ...cells));
  }
  byId("more").hidden = shown === matching.length;
  const part = shown < matching.length ? `, the first ${shown} shown` : "";
  byId("count").value = `${matching.length} of ${rows.length} cases${part}`;
}

function link(row, position) {
  const cell = row.cells[position];
  const [target, nproc] = columns[position];
  const href = `#${new URLSearchParams({ case: row.id, target, nproc })}`;
  const label = cell.behaviour.length > 26 ? `${cell.behaviour.slice(0, 24)}…` : cell.behaviour;
  return element("a", { href, className: `status ${cell.status}` }, label + cell.marks);
}

function openLinkedCell() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const row = rows.find((one) => one.id === wanted.get("case"));
  const position = columns.findIndex(
    ([target, nproc]) => target === wanted.get("target") && `${nproc}` === wanted.get("nproc"),
  );
  if (!row?.cells[position]) return byId("cell").close();
  byId("cell-title").textContent = row.id;
  byId("cell-body").replaceChildren(...describe(row, position));
  if (!byId("cell").open) byId("cell").showModal();
}

function* describe(row, position) {
  const cell = row.cells[position];
  const [target, nproc] = columns[position];
  const status = element("span", { className: `status ${cell.status}` }, cell.status);
  const where = ` ${target}, ${nproc} rank${nproc === 1 ? "" : "s"}: `;
  yield element("p", {}, status, where, element("b", {}, cell.summary));
  if (row.promise) yield element("p", {}, `${row.level === "observe" ? "Question" : `Promise (${row.level})`}: ${row.promise}`);
  if (cell.details) yield element("pre", {}, cell.details);
  for (const remark of cell.remarks.split("\n").filter(Boolean)) yield element("p", {}, remark);
  for (const [who, headline, ...parts] of cell.ranks) {
    yield element("h3", {}, `${texts[who]} `, element("small", {}, texts[headline]));
    for (const [n, name] of ["Stack", "Native stack", "Output"].entries()) {
      if (!texts[parts[n]]) continue;
      const text = element("pre", { tabIndex: 0 }, texts[parts[n]]);
      yield element("details", { open: true }, element("summary", {}, name), text);
    }
  }
  const quoted = `'${row.id.replaceAll("'", `'"'"'`)}'`;
  const commands = cell.commands.replace(/^(ddp-conformance (?:test --case|repro)) CASE/gm, (_, start) => `${start} ${quoted}`);
  yield element("h3", {}, "Run it again");
  yield element("pre", { className: "commands" }, commands);
}

// Tab would have to pass every cell, so the arrow keys move through the grid.
function moveInGrid(event) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const from = event.target.closest("td");
  if (!move || !from) return;
  let [y, x] = [from.parentElement.sectionRowIndex, from.cellIndex];
  while (body.rows[(y += move[0])] && (x += move[1]) > 0 && x <= columns.length) {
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
byId("cell").addEventListener("close", () => {
  if (!byId("cell").open && location.hash.startsWith("#case=")) history.replaceState(null, "", "#closed");
});
for (const topic of document.querySelectorAll("[data-search]")) {
  topic.addEventListener("click", () => {
    byId("filters").reset();
    byId("search").value = topic.dataset.search;
    filter();
  });
}
addEventListener("hashchange", openLinkedCell);
filter();
openLinkedCell();
