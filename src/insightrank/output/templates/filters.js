// The filters narrow the cards. Each count is of what its choice would show beside the other filter.
const form = document.getElementById("filters");
const notice = document.getElementById("filtered");

function applyFilters() {
  const boxes = [...form.querySelectorAll("[name=state]")];
  const off = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
  const select = form.querySelector("select");
  const cards = [...document.querySelectorAll("section article")];
  const states = new Map(), sections = new Map();
  const count = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const card of cards) {
    const { state, section } = card.dataset;
    const inState = !off.has(state), inSection = !select?.value || section === select.value;
    card.hidden = !(inState && inSection);
    if (inSection) count(states, state);
    if (inState) [section, ""].forEach((key) => count(sections, key));
  }
  for (const box of boxes) box.nextElementSibling.textContent = states.get(box.value) ?? 0;
  for (const option of select?.options ?? []) option.text = `${option.dataset.name} (${sections.get(option.value) ?? 0})`;
  for (const part of document.querySelectorAll("section")) part.hidden = !part.querySelector("article:not([hidden])");
  for (const empty of document.querySelectorAll(".empty")) {
    empty.hidden = Boolean(empty.parentElement.querySelector("section:not([hidden])"));
  }
  const hidden = boxes.filter((box) => !box.checked).map((box) => `“${box.dataset.name}”`);
  const terms = [select?.value && `Only ${select.value.replace(/\.$/, "")}.`, hidden.length && `Without ${hidden.join(", ")}.`].filter(Boolean);
  const shown = cards.filter((card) => !card.hidden).length;
  notice.hidden = !terms.length;
  notice.querySelector("output").value = `Filtered: ${shown} of ${cards.length} shown. ${terms.join(" ")}`;
}

if (form) {
  form.hidden = false;
  form.addEventListener("change", applyFilters);
  addEventListener("pageshow", applyFilters); // browsers restore a form's state on reload
  notice.querySelector("button").addEventListener("click", () => {
    form.reset();
    applyFilters();
    form.querySelector("input, select").focus();
  });
}

