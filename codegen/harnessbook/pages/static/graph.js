// Choosing a work item highlights what it needs and what needs it, and shows its table row.
(() => {
  const graph = document.querySelector(".hb-graph");
  if (!graph) return;
  const panel = graph.querySelector(".hb-chosen");
  const hint = panel.firstElementChild;
  const nodes = [...graph.querySelectorAll(".hb-node")];
  const arrows = [...graph.querySelectorAll(".hb-arrow")].map((element) => ({
    element,
    from: nodes[element.dataset.from],
    to: nodes[element.dataset.to],
  }));
  const rowOf = (node) => document.getElementById(decodeURIComponent(node.getAttribute("href").slice(1)));
  const copies = (parent) => [...parent.childNodes].map((child) => child.cloneNode(true));

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function highlight(start, near, far) {
    const reached = new Set([start]);
    for (const node of reached) {
      node.classList.add("hb-related");
      for (const arrow of arrows.filter((arrow) => arrow[near] === node)) {
        arrow.element.classList.add("hb-related");
        reached.add(arrow[far]);
      }
    }
  }

  function describe(node) {
    const [heading, ...cells] = rowOf(node).cells;
    const facts = cells.flatMap((cell) => [element("dt", cell.dataset.label), element("dd", ...copies(cell))]);
    const dependents = arrows.filter((arrow) => arrow.from === node).map((arrow) => rowOf(arrow.to).querySelector(".hb-id"));
    const neededBy = dependents.length ? dependents.flatMap((id) => [id.cloneNode(true), " "]) : ["—"];
    facts.splice(4, 0, element("dt", "Needed by"), element("dd", ...neededBy));
    panel.replaceChildren(...copies(heading), Object.assign(element("dl", ...facts), { className: "hb-fields" }));
  }

  function choose(node) {
    for (const marked of graph.querySelectorAll(".hb-related")) marked.classList.remove("hb-related");
    graph.querySelector("[aria-current]")?.removeAttribute("aria-current");
    graph.classList.toggle("hb-has-choice", Boolean(node));
    if (!node) return panel.replaceChildren(hint);
    node.setAttribute("aria-current", "true");
    highlight(node, "to", "from");
    highlight(node, "from", "to");
    describe(node);
  }

  graph.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const node = nodes.find((node) => node.getAttribute("href") === link?.getAttribute("href"));
    if (!node) return;
    event.preventDefault();
    event.stopPropagation();
    choose(node === link && node.hasAttribute("aria-current") ? null : node);
    node.focus();
  }, true);
  graph.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  panel.hidden = false;
})();
