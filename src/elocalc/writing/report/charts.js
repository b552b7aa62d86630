// Line charts in SVG, drawn at the width of their box so that the labels keep their size.

const MARGIN = { left: 42, right: 12, top: 20, bottom: 24 };
const painters = new Map();
const resizes = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => repaint(target))));

function repaint(box, always = false) {
  const width = box.clientWidth;
  if (!width || (!always && box.firstChild?.viewBox.baseVal.width === width)) return;
  box.replaceChildren(painters.get(box)(width));
}

function paint(box, painter) {
  painters.set(box, painter);
  resizes.observe(box);
  repaint(box, true);
}

const extent = (values) => [
  values.reduce((low, value) => Math.min(low, value), Infinity),
  values.reduce((high, value) => Math.max(high, value), -Infinity),
];

function roundStep(rough) {
  const unit = 10 ** Math.floor(Math.log10(rough));
  return unit * [1, 2, 5, 10].find((times) => times * unit >= rough);
}

function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.min(Math.floor(high / step + 1e-9) - first + 1, 50);
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

// An axis is { low, high, ticks }, with each tick a [value, label].
function valueAxis(values, leastStep) {
  const [least, most] = extent(values);
  const step = roundStep(Math.max((most - least) / 6, leastStep));
  const low = Math.floor(least / step) * step;
  const high = Math.max(Math.ceil(most / step) * step, low + step);
  const places = Math.max(-Math.floor(Math.log10(step)), 0);
  return { low, high, ticks: multiples(low, high, step).map((value) => [value, value.toFixed(places)]) };
}

function timeAxis(low, high, width) {
  const rough = Math.max((high - low) / Math.floor(width / 70), 1);
  let ticks;
  if (!league.byDate) {
    ticks = multiples(low, high, roundStep(rough)).map((game) => [game, grouped(game)]);
  } else if (rough < 20) {
    const step = [1, 2, 7, 14, 21].find((each) => each >= rough);
    ticks = multiples(low, high, step).map((day) => [day, dayWords(day).slice(0, -5)]);
  } else {
    const step = [1, 2, 3, 6].find((months) => months * 31 >= rough) ?? 12 * roundStep(Math.max(rough / 365, 1));
    const [first, last] = [low, high].map((day) => new Date(day * DAY)).map((date) => 12 * date.getUTCFullYear() + date.getUTCMonth());
    ticks = multiples(first, last, step)
      .map((month) => new Date(0).setUTCFullYear(0, month) / DAY)
      .filter((day) => day >= low)
      .map((day) => [day, dayWords(day).slice(step < 12 ? -8 : -4)]);
  }
  return { low, high, ticks, title: league.byDate ? "" : "Game" };
}

// Returns the empty picture, and `at`, which turns a point into its place there.
function frame(width, height, across, up, label) {
  const { left, right, top } = MARGIN;
  const floor = height - MARGIN.bottom - (across.title ? 16 : 0);
  const share = (value, { low, high }) => (high > low ? (value - low) / (high - low) : 0.5);
  const at = ([x, y]) => [left + share(x, across) * (width - left - right), floor - share(y, up) * (floor - top)];
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (const [value, words] of up.ticks) {
    const y = at([0, value])[1];
    picture.append(
      svg("path", { class: "grid", d: `M${left} ${y}H${width - right}` }),
      svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, words),
    );
  }
  for (const [value, words] of across.ticks) picture.append(centred(words, at([value, 0])[0], floor + 18, width));
  if (across.title) picture.append(centred(across.title, (left + width - right) / 2, height - 3, width));
  return { picture, at, floor };
}

function centred(words, x, y, width, style = "") {
  const half = 3.6 * words.length;
  return svg("text", { class: style, x: Math.min(Math.max(x, half), width - half), y, "text-anchor": "middle" }, words);
}

const line = (places, style) => svg("polyline", { class: style, points: places.map((place) => place.map((each) => each.toFixed(1))).join(" ") });
const dot = ([cx, cy], style, r = 4) => svg("circle", { class: style, cx, cy, r });
const swatch = (colour) => svg("svg", { class: "swatch", "aria-hidden": true }, line([[2, 5], [16, 5]], `colour${colour}`));
const standingAt = (points, moment) => points.findLast(([each]) => each <= moment);

// `series` are { points, colour, name }. `onPoint` hears the moment under the pointer, or nothing when it leaves.
function ratingChart(width, height, series, onPoint) {
  const all = series.flatMap(({ points }) => points);
  if (!all.length) return svg("svg", { viewBox: `0 0 ${width} 60`, role: "img", "aria-label": "No ratings" }, centred("No ratings to show", width / 2, 35, width));
  const [low, high] = extent(all.map(([moment]) => moment));
  const label = `Rating over time of ${series.map(({ name }) => name).join(", ")}`;
  const up = valueAxis(all.map(([, rating]) => rating), 1);
  const { picture, at, floor } = frame(width, height, timeAxis(low, high, width), up, label);
  for (const { points, colour } of series.filter(({ points }) => points.length).reverse()) {
    const style = `colour${colour}`;
    picture.append(line(points.map(at), points.length > 150 ? `${style} fine` : style), dot(at(points.at(-1)), style));
  }
  const pointer = picture.appendChild(svg("g"));
  picture.onpointermove = picture.onpointerdown = (event) => {
    const share = (event.clientX - picture.getBoundingClientRect().left - MARGIN.left) / (width - MARGIN.left - MARGIN.right);
    const aim = low + share * (high - low);
    const [moment] = all.reduce((best, point) => (Math.abs(point[0] - aim) < Math.abs(best[0] - aim) ? point : best));
    const [x] = at([moment, 0]);
    const held = series.map(({ points, colour }) => [standingAt(points, moment)?.[1], colour]).filter(([rating]) => rating !== undefined);
    pointer.replaceChildren(
      svg("path", { class: "guide", d: `M${x} ${MARGIN.top}V${floor}` }),
      centred(momentWords(moment) + (series.length === 1 ? `: ${held[0][0]}` : ""), x, 12, width, "here"),
      ...held.map(([rating, colour]) => dot(at([moment, rating]), `colour${colour}`)),
    );
    onPoint?.(moment);
  };
  picture.onpointerleave = () => {
    pointer.replaceChildren();
    onPoint?.();
  };
  return picture;
}

function lossChart(width) {
  const { curve, k } = league.tuning;
  const points = curve.map(([each, loss]) => [Math.log2(each), loss]);
  const [low, high] = extent(points.map(([x]) => x));
  const across = { low, high, title: "K", ticks: multiples(low, high, 1).map((x) => [x, `${2 ** x}`]) };
  const up = valueAxis(points.map(([, loss]) => loss), 0.001);
  const { picture, at } = frame(width, 250, across, up, `Log loss against K, which is lowest at K ${k}`);
  const best = at(points[curve.findIndex(([each]) => each === k)]);
  picture.append(line(points.map(at), "colour0"), ...points.map((point) => dot(at(point), "colour0", 3)));
  picture.append(dot(best, "colour0", 6), centred(`K ${k}`, best[0], best[1] - 14, width, "here"));
  return picture;
}

function calibrationChart(width) {
  const methods = Object.values(league.tuning.calibration);
  const percents = (axis) => ({ ...axis, ticks: axis.ticks.map(([value, words]) => [value, `${words}%`]) });
  const across = { ...percents(valueAxis([50, 100], 10)), title: "Expected score" };
  const up = percents(valueAxis([50, 100, ...methods.flat().map(({ actual }) => 100 * actual)], 10));
  const tuned = methods[0].map(({ expected, actual }) => `${Math.round(100 * actual)}% when ${Math.round(100 * expected)}% was expected`);
  const { picture, at } = frame(width, 250, across, up, `With the tuned settings, favourites scored ${tuned.join(", ")}`);
  picture.append(line([at([50, 50]), at([100, 100])], "guide"));
  const most = extent(methods.flat().map((bin) => bin.games))[1];
  for (const [colour, bins] of [...methods.entries()].reverse()) {
    const places = bins.map(({ expected, actual }) => at([100 * expected, 100 * actual]));
    picture.append(line(places, `colour${colour} fine`));
    picture.append(...places.map((place, bin) => dot(place, `colour${colour}`, 2.5 + 3 * Math.sqrt(bins[bin].games / most))));
  }
  return picture;
}
