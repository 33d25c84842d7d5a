// Sorts and filters the tables of an index page. Without it the tables are simply complete.
(() => {
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

  function sortBy(table, header) {
    const descending = header.getAttribute("aria-sort") === "ascending";
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const rows = [...table.tBodies[0].rows].map((row) => [row.cells[header.cellIndex].textContent, row]);
    // What is not stated goes last, whichever the direction.
    rows.sort(([a], [b]) => (a === "—") - (b === "—") || collator.compare(a, b) * (descending ? -1 : 1));
    table.tBodies[0].append(...rows.map(([, row]) => row));
  }

  for (const table of document.querySelectorAll("table[data-sortable]")) {
    const headers = [...table.tHead.rows[0].cells];
    headers[0].setAttribute("aria-sort", "ascending");
    for (const header of headers) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...header.childNodes);
      button.addEventListener("click", () => sortBy(table, header));
      header.append(button);
    }
  }

  const form = document.querySelector("form[data-filter-tables]");
  if (!form) return;
  const select = form.querySelector("select");
  const tables = [...document.querySelectorAll(".md-content table.hb-table")];

  function filter() {
    const words = form.elements.q.value.toLowerCase().split(/\s+/);
    let shown = 0;
    let total = 0;
    for (const table of tables) {
      const before = shown;
      for (const row of table.tBodies[0].rows) {
        const cells = [...row.cells];
        const text = cells.map((cell) => cell.textContent.toLowerCase()).join(" ");
        const chosen = !select?.value || cells.some((cell) => cell.dataset.label === select.dataset.column && cell.textContent === select.value);
        row.hidden = !chosen || !words.every((word) => text.includes(word));
        shown += !row.hidden;
        total += 1;
      }
      const heading = table.previousElementSibling?.matches("h2") ? [table.previousElementSibling] : [];
      for (const part of [table, ...heading]) part.style.display = shown > before ? "" : "none";
    }
    form.querySelector("output").value = shown < total ? `${shown} of ${total} match.` : "";
  }

  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
})();
