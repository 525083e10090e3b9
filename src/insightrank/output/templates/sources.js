// A source table opens on its compared cells, and prints in as many slices as the paper needs.
const PAPER_WIDTH = 620; // pixels, on A4 or US Letter
const COMPARED = ".focus, .compared";

// Each cell of a table with the columns that it covers.
function laidOut(table) {
  return [...table.rows].flatMap((row) => {
    let next = 0;
    return [...row.cells].map((cell) => ({ cell, columns: Array.from({ length: cell.colSpan }, () => next++) }));
  });
}

// A copy of a table with only the row names and the wanted columns.
function slice(table, wanted) {
  const copy = table.cloneNode(true);
  for (const { cell, columns } of laidOut(copy)) {
    const span = columns.filter((column) => column === 0 || wanted.has(column)).length;
    if (span) cell.colSpan = span;
    else cell.remove();
  }
  return copy;
}

// Scrolls to the compared cells, and says in which directions they all fit.
function reveal(box) {
  const marked = [...box.querySelectorAll(COMPARED)];
  const cells = marked.length ? marked : [...box.querySelectorAll(".member")];
  const focus = box.querySelector(".focus") ?? cells[0];
  const left = Math.min(...cells.map((cell) => cell.offsetLeft));
  const right = Math.max(...cells.map((cell) => cell.offsetLeft + cell.offsetWidth));
  const top = Math.min(...cells.map((cell) => cell.offsetTop));
  const bottom = Math.max(...cells.map((cell) => cell.offsetTop + cell.offsetHeight));
  const header = box.querySelector("thead").offsetHeight, room = box.clientHeight - header;
  const names = focus.parentElement.cells[0].offsetWidth;
  const fits = right - left <= box.clientWidth - names + 1;
  box.scrollTop = (bottom - top <= room ? (top + bottom) / 2 : focus.offsetTop) - header - room / 2;
  box.scrollLeft = fits ? (right > box.clientWidth ? left - names : 0) : focus.offsetLeft - names;
  return { across: fits, down: bottom - top <= room };
}

// Where they are too far apart, the other columns or rows are folded away until they are asked for.
function openOnCompared(box) {
  const whole = box.querySelector("table"), fits = reveal(box);
  if ((fits.across && fits.down) || folded.has(box) || !box.querySelector(COMPARED)) return;
  const kept = laidOut(whole).filter(({ cell }) => fits.across || cell.matches(COMPARED));
  const part = slice(whole, new Set(kept.flatMap(({ columns }) => columns)));
  if (!fits.down) [...part.tBodies[0].rows].forEach((row) => row.querySelector(COMPARED) || row.remove());
  if (part.querySelectorAll("td").length === whole.querySelectorAll("td").length) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Show the whole table" });
  folded.set(box, whole);
  whole.replaceWith(part);
  box.after(button);
  reveal(box);
  button.addEventListener("click", () => {
    folded.delete(box);
    part.replaceWith(whole);
    button.remove();
    reveal(box);
    box.focus();
  });
}

function slicesForPaper(table, paper) {
  const probe = paper.appendChild(table.cloneNode(true));
  const count = Math.max(...laidOut(probe).map(({ columns }) => columns.at(-1))) + 1;
  const row = probe.insertRow();
  const cells = Array.from({ length: count }, () => row.insertCell());
  const [names, ...widths] = cells.map((cell) => cell.getBoundingClientRect().width);
  const slices = [new Set()];
  let used = names;
  widths.forEach((width, place) => {
    if (used + width > PAPER_WIDTH && slices.at(-1).size) {
      slices.push(new Set());
      used = names;
    }
    slices.at(-1).add(place + 1);
    used += width;
  });
  probe.remove();
  return slices.map((wanted) => slice(table, wanted));
}

function prepareToPrint() {
  for (const box of document.querySelectorAll("details[open] .scroll")) {
    if (box.parentElement.querySelector(".paper") || !box.closest("figure").offsetWidth) continue;
    const paper = Object.assign(document.createElement("div"), { className: "paper measuring" });
    box.parentElement.append(paper);
    paper.append(...slicesForPaper(folded.get(box) ?? box.querySelector("table"), paper));
    paper.classList.remove("measuring");
  }
}

function finishPrinting() {
  for (const paper of document.querySelectorAll(".paper")) paper.remove();
}

const folded = new Map(); // the whole table of each box that shows only a part
for (const details of document.querySelectorAll(".source")) {
  details.addEventListener("toggle", () => details.open && details.querySelectorAll(".scroll").forEach(openOnCompared));
}
addEventListener("beforeprint", prepareToPrint);
addEventListener("afterprint", finishPrinting);
matchMedia("print").addEventListener("change", (print) => (print.matches ? prepareToPrint() : finishPrinting()));
