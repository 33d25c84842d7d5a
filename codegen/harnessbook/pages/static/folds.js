// Opens what is folded when a link leads into it, and for printing.
(() => {
  function reveal(hash) {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    let opened = false;
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      opened ||= !fold.open;
      fold.open = true;
    }
    if (opened) target.scrollIntoView();
  }

  document.addEventListener("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    if (href?.startsWith("#") && !event.defaultPrevented) reveal(href);
  });
  addEventListener("hashchange", () => reveal(location.hash));
  reveal(location.hash);

  addEventListener("beforeprint", () => {
    const closed = [...document.querySelectorAll("details:not([open])")];
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
  });

  // A keyboard can scroll only what it can focus.
  for (const area of document.querySelectorAll(".hb-scroll")) {
    if (area.scrollWidth > area.clientWidth) area.tabIndex = 0;
  }
})();
