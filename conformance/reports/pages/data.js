// Texts come from ranks and users. They reach the page as text nodes only, never as markup.
const byId = (id) => document.getElementById(id);
const packed = JSON.parse(byId("data").textContent);
const { columns } = packed;
const texts = packed.texts.map((text) => text.map((n) => packed.lines[n]).join("\n"));
// The positions of the columns that the reader has chosen.
let chosen = columns.map((_, n) => n);

const rows = packed.rows.map(([id, level, promise, mark, cells]) => ({
  id: texts[id],
  file: texts[id].split("::")[0],
  test: texts[id].split("[")[0],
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
