// Markdown needed a wrapper around each piece of HTML. Our styles and scripts expect none.
for (const wrapper of document.querySelectorAll(".md-content__inner > .hb-raw")) {
  wrapper.replaceWith(...wrapper.childNodes);
}

// Runs are not in the navigation, so the theme cannot tell which tab they belong to.
if (!document.querySelector(".md-tabs__item--active")) {
  const index = new URL("index.html", location).href;
  const tab = [...document.querySelectorAll(".md-tabs__link")].find((link) => link.href === index);
  tab?.parentElement.classList.add("md-tabs__item--active");
}
