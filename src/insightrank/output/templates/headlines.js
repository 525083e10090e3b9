// A headline's row opens into its card.
for (const row of document.querySelectorAll(".headline")) {
  const button = row.querySelector("button");
  const toggle = () => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
  toggle();
  row.addEventListener("click", () => getSelection().isCollapsed || document.activeElement === button ? toggle() : null);
}

