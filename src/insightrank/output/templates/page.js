const form = document.getElementById("filters");

function applyFilters() {
  const chosen = new FormData(form);
  const states = chosen.getAll("state");
  const isNarrowed = Boolean(form.querySelector("[name=state]:not(:checked)"));
  const section = chosen.get("section");
  const articles = [...document.querySelectorAll("article")];
  for (const article of articles) {
    const data = article.dataset;
    article.hidden = Boolean((isNarrowed && !states.includes(data.state)) || (section && data.section !== section));
  }
  for (const part of document.querySelectorAll("section")) {
    part.hidden = !part.querySelector("article:not([hidden])");
  }
  const shown = articles.filter((article) => !article.hidden).length;
  form.querySelector("output").value = shown < articles.length ? `${shown} of ${articles.length} shown` : "";
}

if (form) {
  form.hidden = false;
  form.addEventListener("change", applyFilters);
  addEventListener("pageshow", applyFilters); // browsers restore a form's state on reload
}

for (const details of document.querySelectorAll("details")) {
  details.addEventListener("toggle", () => {
    const box = details.querySelector(".scroll");
    const focus = details.querySelector("td.focus");
    if (details.open && focus) {
      box.scrollTop = focus.offsetTop + 3 * focus.offsetHeight - box.clientHeight;
      box.scrollLeft = focus.offsetLeft + focus.offsetWidth - box.clientWidth;
    }
  });
}
