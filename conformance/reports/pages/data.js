// Texts come from ranks and users. They reach the page as text nodes only, never as markup.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const packed = JSON.parse(byId("data").textContent);
const { targets } = packed;
const texts = packed.texts.map((text) => text.map((n) => packed.lines[n]).join("\n"));

// For each target, a row has one cell for each rank count.
const rows = packed.rows.map(([id, level, promise, mark, columns]) => ({
  id: texts[id],
  file: texts[id].split("::")[0],
  test: texts[id].split("[")[0],
  level: texts[level],
  promise: texts[promise],
  mark: texts[mark],
  columns: columns.map((cells) => cells.map(unpack)),
}));

function unpack([nproc, ...cell]) {
  const [status, marks, summary, details, remarks, commands, sets] = cell.slice(0, 7).map((n) => texts[n]);
  const behaviour = status === "observed" ? `= ${summary}` : status;
  return { nproc, status, marks, summary, details, remarks, commands, sets, behaviour, ranks: cell.slice(7) };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const wordsOf = (text) => (text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
