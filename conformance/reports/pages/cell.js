// The dialog of the cell that the address names.
function showCell(view) {
  const row = rows.find(({ id }) => id === view.get("case"));
  const cells = row?.columns[targets.indexOf(view.get("target"))] ?? [];
  const cell = cells.find(({ nproc }) => `${nproc}` === view.get("nproc"));
  if (!cell) return byId("cell").close();
  byId("cell-title").textContent = row.id;
  byId("cell-body").replaceChildren(...describe(row, view.get("target"), cell));
  if (!byId("cell").open) byId("cell").showModal();
}

function* describe(row, target, cell) {
  const status = element("span", { className: `status ${cell.status}` }, cell.status);
  const where = ` ${target}, ${counted(cell.nproc, "rank")}: `;
  yield element("p", {}, status, where, element("b", {}, ...prose(cell.summary)));
  const lead = row.level === "observe" ? "Question: " : `Promise (${row.level}): `;
  if (row.promise) yield element("p", {}, lead, ...prose(row.promise));
  if (cell.details) yield element("pre", {}, cell.details);
  for (const remark of cell.remarks.split("\n").filter(Boolean)) yield element("p", {}, ...prose(remark));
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

function prose(text) {
  return text.split(/`+([^`]+)`+/).map((part, n) => (n % 2 ? element("code", {}, part) : part));
}

byId("cell").addEventListener("close", () => {
  if (byId("cell").open || !address().has("case")) return;
  changeView({ case: null, target: null, nproc: null }, { replaces: true });
});
