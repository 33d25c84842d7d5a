// Filters the runs index. The filters live in the URL, so a view can be shared.
(() => {
  const list = document.getElementById("hb-run-list");
  const runs = window.harnessbookRuns;
  if (!list || !runs) return;
  const form = list.querySelector("form");
  const more = list.querySelector(".hb-show-more");
  const controls = [...form.elements].filter((control) => control.name);
  const pageSize = Number(list.dataset.pageSize);
  const number = (n) => n.toLocaleString("en");
  let limit = pageSize;

  function test(name, value) {
    if (name === "from") return (run) => run.date.some((day) => day >= value);
    if (name === "to") return (run) => run.date.some((day) => day <= value);
    if (name !== "q") return (run) => run[name].includes(value);
    const words = value.toLowerCase().split(/\s+/);
    return (run) => words.every((word) => run.text.includes(word));
  }

  function show() {
    const tests = controls.filter((control) => control.value).map((control) => test(control.name, control.value));
    const found = runs.filter((run) => tests.every((passes) => passes(run)));
    // Each row's HTML was escaped when the site was built.
    list.querySelector("tbody").innerHTML = found.slice(0, limit).map((run) => run.html).join("");
    const total = `${number(runs.length)} run${runs.length === 1 ? "" : "s"}`;
    const matching = tests.length ? `${number(found.length)} of ${total} match` : total;
    const cut = found.length > limit ? `; the newest ${number(limit)} are shown.` : ", newest first.";
    list.querySelector("[role=status]").textContent = matching + (found.length ? cut : ".");
    more.hidden = found.length <= limit;
  }

  function changed() {
    const query = new URLSearchParams(controls.filter((control) => control.value).map((control) => [control.name, control.value]));
    history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
    limit = pageSize;
    show();
  }

  const query = new URLSearchParams(location.search);
  for (const control of controls) {
    const value = query.get(control.name) ?? "";
    // A value that no run has must match nothing, not fall back to "Any".
    if (control.options && ![...control.options].some((option) => option.value === value)) control.add(new Option(value));
    control.value = value;
  }
  form.addEventListener("input", changed);
  form.addEventListener("reset", () => setTimeout(changed));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    limit += pageSize;
    show();
  });
  form.hidden = false;
  show();
})();
