// Answers Material's search box in place of its worker, which cannot start from file://, indexes
// the whole site at each page load, and ranks one word in a title above a whole phrase.
(() => {
  const [SETUP, READY, RESULT] = [0, 1, 3];
  const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&#x27;": "'" };
  const unescape = (html) => html.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
  const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const words = (text) => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}_]+/gu, " ").trim();

  function prepare(docs) {
    const pages = new Map();
    for (const doc of docs) {
      const paragraphs = doc.text.slice(3, -4).split("</p><p>").map(unescape);
      const page = doc.location.split("#")[0];
      if (!pages.has(page)) pages.set(page, []);
      pages.get(page).push({
        doc,
        paragraphs,
        name: doc.location === page ? words(decodeURIComponent(page).replace(/.*\/|\.html$/g, "")) : "",
        title: ` ${words(unescape(doc.title))} `,
        text: paragraphs.map((paragraph) => `| ${words(paragraph)} `).join(""),
      });
    }
    return [...pages.values()];
  }

  // A page's own name, then its title, then a row that the phrase opens, then the phrase anywhere.
  function score({ name, title, text }, phrase, terms) {
    const found = terms.filter((term) => title.includes(term) || text.includes(term));
    return (
      1000 * (name === phrase) +
      (title.includes(` ${phrase}`) ? 200 + (200 * phrase.length) / title.length : 0) +
      60 * text.includes(`| ${phrase} `) +
      30 * text.includes(` ${phrase} `) +
      30 * text.includes(` ${phrase}`) +
      (20 * terms.filter((term) => title.includes(term)).length) / terms.length +
      (10 * found.length) / terms.length
    );
  }

  function marked(text, pattern) {
    return text.split(pattern).map((piece, index) => (index % 2 ? `<mark>${escape(piece)}</mark>` : escape(piece))).join("");
  }

  function excerpt(paragraphs, phrase, terms, pattern) {
    const weight = (paragraph) => [phrase, ...terms].filter((term) => words(paragraph).includes(term)).length;
    const best = paragraphs.reduce((a, b) => (weight(b) > weight(a) ? b : a));
    const start = best.slice(0, Math.max(0, best.search(pattern) - 80)).lastIndexOf(" ") + 1 || Math.max(0, best.search(pattern) - 120);
    return `<p>${start ? "…" : ""}${marked(best.slice(start, start + 280), pattern)}${best.length > start + 280 ? "…" : ""}</p>`;
  }

  function search(pages, query) {
    const phrase = words(query);
    const terms = [...new Set(phrase.split(" "))];
    const pattern = new RegExp(`(${[...terms].sort((a, b) => b.length - a.length).join("|")})`, "iu");
    const result = (entry) => ({
      location: entry.doc.location,
      score: score(entry, phrase, terms),
      terms: Object.fromEntries(terms.map((term) => [term, true])),
      // Material shows ten results at a time, so these are made only when it asks.
      get title() { return marked(unescape(entry.doc.title), pattern); },
      get text() { return excerpt(entry.paragraphs, phrase, terms, pattern); },
    });
    const hasAll = (entries) => terms.every((term) => entries.some(({ title, text }) => title.includes(term) || text.includes(term)));
    return (phrase ? pages.filter(hasAll) : [])
      .map((entries) => entries.map(result).filter((found, index) => found.score || !index).sort((a, b) => b.score - a.score))
      .sort((a, b) => b[0].score - a[0].score);
  }

  class Search extends EventTarget {
    postMessage({ type, data }) {
      if (type === SETUP) this.docs = data.docs;
      const answer = type === SETUP ? { type: READY } : { type: RESULT, data: { items: this.find(data) } };
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: answer })));
    }

    find(query) {
      return query.trim() ? search((this.pages ??= prepare(this.docs)), query) : [];
    }
  }

  window.Worker = new Proxy(Worker, {
    construct: (native, [url, ...rest]) => (/workers\/search\./.test(url) ? new Search() : new native(url, ...rest)),
  });
})();
