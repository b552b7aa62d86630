// The report's controls: the leaderboard, the chart of chosen players and the chances in a pairing.

const SHOWN_WHOLE = 40;
const SHOWN_OF_MORE = 25;
const COLOURS = [0, 1, 2, 3, 4, 5];
const FIRST_CHOSEN = 4;
const SPANS = [[3652, "10 years"], [365, "1 year"], [90, "90 days"]];

const group = () => Number(byId("group").value);
const members = () => [...players.keys()].filter((player) => players[player].group === group());
const playerOptions = (some) =>
  some.toSorted((a, b) => alphabetical(games.names[a], games.names[b])).map((player) => new Option(games.names[player], player));

// The leaderboard

const bodies = [...document.querySelectorAll("#board tbody")];
const rowsOf = (body) => [...body.querySelectorAll("[data-row]")];
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const searchable = players.map((_, player) => folded(games.names[player]));
let showsEveryone = false;

// A search looks through every ladder. Rows that are only `spare` are still printed.
function filterBoard() {
  const sought = folded(byId("search").value);
  let found = 0;
  let spare = 0;
  bodies.forEach((body, at) => {
    const rows = rowsOf(body);
    for (const row of rows) row.hidden = !searchable[row.dataset.row].includes(sought);
    const matching = rows.filter((row) => !row.hidden);
    const room = showsEveryone || matching.length <= SHOWN_WHOLE ? matching.length : SHOWN_OF_MORE;
    matching.forEach((row, place) => row.classList.toggle("spare", place >= room));
    const isShown = sought ? matching.length > 0 : at === group();
    body.classList.toggle("spare", !isShown);
    if (isShown) [found, spare] = [found + matching.length, spare + matching.length - room];
  });
  byId("found").textContent = sought ? `${counted(found, "player")} found.` : "";
  byId("everyone").hidden = !spare;
  byId("everyone").textContent = `Show all ${grouped(found)}`;
}

// Rows with no value stay last, either way.
function sortBoard(heading, key) {
  const now = heading.getAttribute("aria-sort");
  const ascending = now ? now === "descending" : key === "rank" || key === "name";
  document.querySelector("[aria-sort]").removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  for (const body of bodies) {
    const rows = rowsOf(body).map((row) => [row, key === "name" ? games.names[row.dataset.row] : row.cells[heading.cellIndex].dataset.value]);
    rows.sort(([one, a], [other, b]) => {
      const order = (key === "name" ? alphabetical(a, b) : a - b) * (ascending ? 1 : -1);
      return !a - !b || order || one.dataset.row - other.dataset.row;
    });
    body.append(...rows.map(([row]) => row));
  }
  filterBoard();
}

// Rating over time

let chosen = [];

function choose(player) {
  const colour = COLOURS.find((each) => chosen.every((other) => other.colour !== each));
  chosen.push({ player, colour, name: games.names[player], points: ratingLine(player) });
}

function drawHistory() {
  const since = moments.at(-1) - Number(byId("span").value);
  const series = chosen.map((each) => {
    const held = standingAt(each.points, since);
    return { ...each, points: held ? [[since, held[1]], ...each.points.filter(([moment]) => moment > since)] : each.points };
  });
  const ratings = chosen.map(() => html("b"));
  const showRatings = (moment) =>
    chosen.forEach(({ player, points }, at) => {
      ratings[at].textContent = (moment === undefined ? players[player].shown : standingAt(points, moment)?.[1]) ?? "–";
    });
  const chips = chosen.map(({ colour, name }, at) => {
    const chip = html("button", {}, html("span", { class: "unseen" }, "Remove "), swatch(colour), html("bdi", {}, name), ratings[at]);
    chip.onclick = () => {
      chosen.splice(at, 1);
      drawHistory();
      (byId("chosen").children[at] ?? byId("add")).focus();
    };
    return chip;
  });
  byId("chosen").replaceChildren(...chips);
  const others = members().filter((player) => chosen.every((each) => each.player !== player));
  byId("add").replaceChildren(new Option("Add a player", ""), ...playerOptions(others));
  showRatings();
  paint(byId("lines"), (width) => ratingChart(width, 260, series, showRatings));
}

// Chances

function showChances() {
  const [first, second, venue] = ["first", "second", "venue"].map((id) => Number(byId(id).value));
  const say = (words) => html("p", { class: "muted" }, words);
  if (first === second) return byId("chances").replaceChildren(say("Choose two different players."));
  if (players[first].linked !== players[second].linked) {
    return byId("chances").replaceChildren(say("No chain of games links these two, so their ratings cannot be compared."));
  }
  const percent = expectedPercent(first, second, venue);
  const record = headToHead(first).get(second);
  const met = record
    ? `${counted(total(record), "meeting")} in this report: ${games.names[first]} won ${record[0]}${record[1] ? `, drew ${record[1]}` : ""} and lost ${record[2]}.`
    : "They have no game together in this report.";
  const share = (value, player) => html("p", {}, html("b", {}, percentWords(value)), " ", html("small", {}, `rated ${players[player].shown}`));
  byId("chances").replaceChildren(
    html("div", { class: "shares" }, share(percent, first), share(100 - percent, second)),
    svg("svg", { class: "split", "aria-hidden": true }, svg("rect", { width: `${percent}%`, height: "100%" })),
    say(`Expected score${league.draws ? ", with a draw as half a win" : ""}. ${met}`),
  );
}

function showGroup() {
  filterBoard();
  const { paired } = league.chances;
  const rated = members().filter((player) => players[player].shown && (!paired || paired.includes(player)));
  byId("pairing").hidden = rated.length < 2;
  if (rated.length > 1) {
    ["first", "second"].forEach((id, at) => {
      byId(id).replaceChildren(...playerOptions(rated));
      byId(id).value = rated[at];
    });
    showChances();
  }
  if (league.history) {
    chosen = [];
    members().slice(0, FIRST_CHOSEN).forEach(choose);
    drawHistory();
  }
}

byId("group").append(...league.groups.map((name, at) => new Option(name, at)));
byId("groups").hidden = league.groups.length < 2;
byId("group").onchange = showGroup;

document.querySelector("#board th")?.setAttribute("aria-sort", "ascending");
for (const button of document.querySelectorAll("[data-sort]")) button.onclick = () => sortBoard(button.parentNode, button.dataset.sort);
byId("search").oninput = filterBoard;
byId("everyone").onclick = () => {
  const next = document.querySelector("#board tbody:not(.spare) .spare:not([hidden]) button");
  showsEveryone = true;
  filterBoard();
  next.focus();
};

const spans = SPANS.filter(([length]) => league.byDate && days.at(-1) - days[0] > 1.5 * length);
byId("history").hidden = !league.history;
byId("span").append(...[[Infinity, "All time"], ...spans].map(([length, words]) => new Option(words, length)));
byId("span").hidden = !spans.length;
byId("span").onchange = drawHistory;
byId("add").onchange = () => {
  if (chosen.length === COLOURS.length) chosen.shift();
  choose(Number(byId("add").value));
  drawHistory();
};

byId("venue").hidden = league.chances.tables.length < 2;
byId("pairing").onchange = showChances;

if (league.tuning) {
  paint(byId("loss"), lossChart);
  paint(byId("calibration"), calibrationChart);
  byId("methods").append(...Object.keys(league.tuning.calibration).map((name, colour) => html("span", {}, swatch(colour), name)));
}

addEventListener("beforeprint", () => byId("skipped")?.setAttribute("open", ""));
showGroup();
document.body.dataset.ready = "";
