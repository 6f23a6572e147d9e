// Spend over time, and a treemap of it. Both read the JSON inside the element `.spend`.

const LEVELS = ["Agent", "Project", "Model", "Request kind"];
const MOST_BARS = 120;
const MOST_TILES = 40;
const COLOURS = 6;
const DAY = 86_400_000;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const FORMATS = { dollars: dollars.format, equivalents: compact.format };
const total = (items, value) => items.reduce((sum, item) => sum + value(item), 0);
const isoDay = (time) => new Date(time).toISOString().slice(0, 10);

// Days, or else the first coarser unit that leaves the bars wide enough to see.
function periods(days) {
  const times = days.map(({ day }) => Date.parse(day));
  const units = [
    ["day", 1, isoDay],
    ["week", 7, (time) => isoDay(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY)],
    ["month", 30, (time) => isoDay(time).slice(0, 7)],
    ["year", Infinity, (time) => isoDay(time).slice(0, 4)],
  ];
  const span = (times.at(-1) - times[0]) / DAY;
  const [unit, length, nameOf] = units.find(([, length]) => span / length < MOST_BARS);
  const found = new Map();
  for (let time = times[0]; time <= times.at(-1); time += Math.min(length, 28) * DAY) {
    found.set(nameOf(time), []);
  }
  days.forEach((day, at) => {
    const name = nameOf(times[at]);
    found.set(name, [...(found.get(name) ?? []), day]);
  });
  return [unit, [...found]];
}

function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

function drawBars(figure, days, measure) {
  const [unit, found] = periods(days);
  const format = FORMATS[measure];
  const values = found.map(([, members]) => total(members, (day) => day[measure]));
  const top = roundedUp(Math.max(...values) || 1);
  const readout = figure.querySelector("output");
  const bars = make("div", "bars");
  let chosen = values.indexOf(Math.max(...values));
  const choose = (at) => {
    bars.children[chosen].classList.remove("chosen");
    chosen = Math.max(0, Math.min(at, values.length - 1));
    bars.children[chosen].classList.add("chosen");
    const name = `${unit === "week" ? "Week of " : ""}${found[chosen][0]}`;
    readout.textContent = `${name}: ${format(values[chosen])}`;
  };
  values.forEach((value, at) => {
    const column = bars.appendChild(make("div"));
    column.appendChild(make("i")).style.height = value ? `max(2px, ${(100 * value) / top}%)` : 0;
    column.addEventListener("pointerenter", () => choose(at));
  });
  Object.assign(bars, { tabIndex: 0, role: "group" });
  bars.ariaLabel = `Spend by ${unit}. The left and right arrows read out each bar.`;
  bars.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) choose(chosen + step);
  });
  const scale = make("div", "scale");
  scale.append(...[top, top / 2, 0].map((value) => make("span", "", format(value))));
  const dates = make("div", "dates");
  const ends = new Set([0, (found.length - 1) / 2, found.length - 1].filter(Number.isInteger));
  dates.append(...[...ends].map((at) => make("span", "", found[at][0])));
  figure.querySelector("h3").textContent = `Spend by ${unit}`;
  figure.querySelector(".plot").replaceChildren(scale, bars, dates);
  choose(chosen);
}

function grouped(slices, level, measure) {
  const groups = new Map();
  for (const slice of slices.filter((slice) => slice[measure] > 0)) {
    const name = slice.names[level];
    if (!groups.has(name)) groups.set(name, { name, value: 0, slices: [] });
    groups.get(name).value += slice[measure];
    groups.get(name).slices.push(slice);
  }
  const sorted = [...groups.values()].sort((a, b) => b.value - a.value);
  if (sorted.length <= MOST_TILES) return sorted;
  const rest = sorted.splice(MOST_TILES - 1);
  const value = total(rest, (group) => group.value);
  const others = { name: `${rest.length} others`, value, slices: rest.flatMap((g) => g.slices) };
  return [...sorted, { ...others, isRest: true }];
}

// Halves the groups by weight along the longer side, which keeps tiles close to square.
function* tiled(groups, [x, y, width, height]) {
  if (groups.length < 2) return yield* groups.map((group) => [group, [x, y, width, height]]);
  const whole = total(groups, (group) => group.value);
  let count = 1;
  let first = groups[0].value;
  while (count < groups.length - 1 && first + groups[count].value / 2 < whole / 2) {
    first += groups[count++].value;
  }
  const [w, h] = [(width * first) / whole, (height * first) / whole];
  const wide = width > height * 1.4;
  yield* tiled(groups.slice(0, count), wide ? [x, y, w, height] : [x, y, width, h]);
  const rest = wide ? [x + w, y, width - w, height] : [x, y + h, width, height - h];
  yield* tiled(groups.slice(count), rest);
}

function place(element, box) {
  const [left, top, width, height] = box.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  element.classList.toggle("tiny", box[2] < 56 || box[3] < 26);
  element.classList.toggle("low", box[3] < 50);
  return element;
}

function label(group, measure) {
  const element = make("span", "label");
  // The end of a path tells projects apart. The whole of it is in the tooltip.
  const name = group.name.split(/[/\\]/).filter(Boolean).at(-1) ?? group.name;
  element.append(make("b", "", name), make("span", "", FORMATS[measure](group.value)));
  return element;
}

class Treemap {
  constructor(figure, slices) {
    Object.assign(this, { slices, first: figure.querySelector("select"), trail: [] });
    [this.area, this.crumbs] = [".tiles", ".crumbs"].map((part) => figure.querySelector(part));
    this.first.append(...LEVELS.map((name, level) => new Option(name, level)));
    this.first.addEventListener("change", () => this.go([]));
    this.area.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.go(this.trail.slice(0, -1), true);
    });
    new ResizeObserver(() => this.draw()).observe(this.area);
  }

  go(trail, keepFocus = false) {
    this.trail = trail;
    this.draw();
    if (keepFocus) this.area.querySelector("button")?.focus({ preventScroll: true });
  }

  draw(measure = this.measure) {
    this.measure = measure;
    const first = Number(this.first.value);
    const order = [first, ...[...LEVELS.keys()].filter((level) => level !== first)];
    const levels = order.slice(this.trail.filter((group) => !group.isRest).length);
    const [level, ...below] = levels;
    const groups = grouped(this.trail.at(-1)?.slices ?? this.slices, level, measure);
    const whole = total(groups, (group) => group.value);
    const boxes = tiled(groups, [0, 0, this.area.clientWidth, this.area.clientHeight]);
    const tiles = [...boxes].map(([group, box]) => this.tile(group, box, whole, below));
    tiles.forEach((tile, at) => tile.classList.add(`colour-${at % COLOURS}`));
    this.area.replaceChildren(...(tiles.length ? tiles : [make("p", "empty", "No known spend.")]));
    const crumbs = ["All", ...this.trail.map((group) => group.name)].map((name, depth) => {
      const crumb = make("button", "", name);
      crumb.addEventListener("click", () => this.go(this.trail.slice(0, depth), true));
      return crumb;
    });
    const shown = levels.map((each) => LEVELS[each].toLowerCase()).join(", ");
    this.crumbs.replaceChildren(...crumbs, make("span", "", `by ${shown}`));
  }

  tile(group, box, whole, below) {
    const tile = place(make("button", "tile"), box);
    const share = Math.round((100 * group.value) / whole);
    tile.title = tile.ariaLabel = `${group.name}: ${FORMATS[this.measure](group.value)}, ${share}%`;
    if (below.length || group.isRest) {
      tile.addEventListener("click", () => this.go([...this.trail, group], true));
    }
    return this.fill(tile, group, box, below);
  }

  // Each level is drawn inside the one above, for as long as there is room.
  fill(element, group, [, , width, height], [level, ...below]) {
    element.append(label(group, this.measure));
    if (level === undefined || group.isRest || width < 110 || height < 70) return element;
    const parts = grouped(group.slices, level, this.measure);
    if (parts.length === 1 && parts[0].name === "unclassified") return element;
    for (const [part, box] of tiled(parts, [3, 27, width - 8, height - 32])) {
      const inner = Object.assign(make("span", "part"), { title: part.name });
      element.append(this.fill(place(inner, box), part, box, below));
    }
    return element;
  }
}

whenReady(() => {
  const root = document.querySelector(".spend");
  if (!root) return;
  const { days, slices } = JSON.parse(root.querySelector("script").textContent);
  const treemap = new Treemap(root.querySelector(".treemap"), slices);
  const draw = () => {
    const measure = root.querySelector("[name=measure]:checked").value;
    if (days.length) drawBars(root.querySelector(".timeline"), days, measure);
    treemap.draw(measure);
  };
  root.querySelector(".measure").addEventListener("change", draw);
  draw();
});
