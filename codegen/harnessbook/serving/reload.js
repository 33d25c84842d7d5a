// Reloads this page when the server has another version of it, and shows what is wrong. Browsers
// allow six HTTP connections to a host, over all tabs; a WebSocket is not counted among them.
(() => {
  const { socket, version } = document.currentScript.dataset;
  const STYLE = `
    div { position: fixed; z-index: 100; inset: auto 16px 16px; box-sizing: border-box; max-width: 760px; max-height: 40vh; margin: auto; padding: 12px 48px 12px 16px; overflow: auto;
      border-left: 4px solid var(--hb-bad, #b3261e); border-radius: 6px; background: var(--hb-bad-bg, #fdeae8); color: var(--md-default-fg-color, #222); box-shadow: 0 4px 24px #0004; font: 14px/1.5 system-ui, sans-serif; }
    p { margin: 4px 0 0; overflow-wrap: anywhere; }
    button { position: absolute; top: 6px; right: 8px; width: 32px; height: 32px; border: 0; background: none; color: inherit; font-size: 20px; cursor: pointer; }
    @media print { div { display: none; } }`;
  const STOPPED = { title: "The preview has stopped.", lines: ["This page will catch up when harnessbook serve runs again."] };
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const holder = document.body.appendChild(make("div", { id: "hb-notice" })).attachShadow({ mode: "open" });
  let shown = "null";

  function show(notice) {
    if (shown === JSON.stringify(notice)) return; // One that was dismissed stays so.
    shown = JSON.stringify(notice);
    holder.replaceChildren();
    if (!notice) return;
    const box = make("div", { role: "alert" });
    box.append(
      make("strong", { textContent: notice.title }),
      ...notice.lines.map((line) => make("p", { textContent: line })),
      make("button", { textContent: "×", ariaLabel: "Dismiss", onclick: () => box.remove() }),
    );
    holder.append(make("style", { textContent: STYLE }), box);
  }

  function connect(failedBefore) {
    const connection = new WebSocket(`ws://${location.host}${socket}${location.pathname.slice(1)}`);
    connection.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      failedBefore = false;
      if (state.version === version) show(state.notice);
      else location.reload();
    };
    connection.onclose = () => {
      if (failedBefore) show(STOPPED); // Leaving the page closes it once, too.
      setTimeout(connect, 1000, true);
    };
  }

  connect(false);
})();
