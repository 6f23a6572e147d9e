// Sorts, filters and pages the tables. Only the records on show are in the document.

const GROWTH = 4;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

class Table {
  constructor(root) {
    this.table = root.querySelector("table");
    this.search = root.querySelector(":scope > .tools input");
    this.status = root.querySelector(":scope > .tools output");
    this.picks = [...root.querySelectorAll(":scope > .tools [data-pick]")];
    this.more = root.querySelector(":scope > .more");
    this.page = this.limit = Number(root.dataset.page);
    this.records = [...this.table.tBodies];
    this.words = new Map();
    this.search?.addEventListener("input", () => this.show(this.page));
    root.addEventListener("click", ({ target }) => this.click(target));
    root.addEventListener("reveal", ({ target }) => this.open(target, true));
    this.show(this.page);
    root.classList.add("ready");
  }

  click(target) {
    const pick = target.closest("[data-pick]");
    const heading = target.closest("thead th");
    const row = target.closest("tbody > tr:first-child");
    if (target === this.more) this.showMore();
    else if (pick) this.pick(pick);
    else if (heading?.closest("table") === this.table) this.sort(heading);
    else if (row && (target.closest(".opener") || getSelection().isCollapsed)) {
      this.open(row.parentNode, !row.parentNode.classList.contains("open"));
    }
  }

  open(record, open) {
    const opener = record.rows?.[0].querySelector(".opener");
    opener?.setAttribute("aria-expanded", open);
    if (opener) record.classList.toggle("open", open);
  }

  pick(button) {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
    this.show(this.page);
  }

  sort(heading) {
    const figures = heading.classList.contains("n");
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : figures;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const keyed = this.records.map((record) => {
      const cell = record.rows[0].cells[heading.cellIndex];
      return [cell.dataset.sort ?? cell.textContent.trim(), record];
    });
    const compare = figures ? (a, b) => a - b : byName;
    keyed.sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)));
    this.records = keyed.map(([, record]) => record);
    this.show(this.page);
  }

  wordsOf(record) {
    if (!this.words.has(record)) this.words.set(record, record.textContent.toLowerCase());
    return this.words.get(record);
  }

  matching() {
    const wanted = (this.search?.value ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const groups = this.picks
      .filter((button) => button.getAttribute("aria-pressed") === "true")
      .map((button) => button.dataset.pick);
    return this.records.filter(
      (record) =>
        (!groups.length || groups.includes(record.dataset.group)) &&
        wanted.every((word) => this.wordsOf(record).includes(word)),
    );
  }

  show(limit) {
    const found = this.matching();
    const left = found.length - limit;
    this.limit = limit;
    this.table.replaceChildren(this.table.tHead, ...found.slice(0, limit));
    this.more.hidden = left <= 0;
    const next = Math.min(left, GROWTH * this.page);
    this.more.textContent = `Show ${next} more${left > next ? ` of ${left.toLocaleString("en")}` : ""}`;
    const [some, all] = [found, this.records].map((list) => list.length.toLocaleString("en"));
    if (this.status) this.status.textContent = some === all ? all : `${some} of ${all}`;
  }

  showMore() {
    const first = this.limit;
    this.show(first + GROWTH * this.page);
    // The button may be gone now, and the keyboard must not lose its place.
    const row = this.table.tBodies[first].rows[0];
    row.tabIndex = -1;
    row.focus();
  }
}

whenReady(() => {
  // Inner tables first: an outer one may take them out of the document.
  [...document.querySelectorAll(".table")].reverse().forEach((root) => new Table(root));
  reveal(location.hash);
});
