// One player's page, in a dialog: their numbers, games and head-to-head records.

const FIRST_ROWS = 25;
const MORE_ROWS = 200;
const MOST_NAMES = 4;
const total = (record) => record[0] + record[1] + record[2];
const recordWords = (record) => record.filter((_, at) => league.draws || at !== 1).map(grouped).join("–");
const RECORD_WORDS = league.draws ? "Won–drawn–lost" : "Won–lost";

function nameOf(player) {
  const name = html("bdi", {}, games.names[player]);
  return player < players.length ? html("button", { "data-player": player }, name) : name;
}

function namesOf(seats) {
  const names = seats.slice(0, MOST_NAMES).flatMap((seat) => [", ", nameOf(games.player[seat])]).slice(1);
  return seats.length > MOST_NAMES ? [...names, ` and ${seats.length - MOST_NAMES} more`] : names;
}

function resultOf(seat, opponents) {
  const sides = [...new Map(opponents.map((other) => [games.side[other], outcome(seat, other)])).values()];
  if (sides.length > 1) return `${1 + sides.filter((each) => each === 2).length}${sides.includes(1) ? "=" : ""} of ${sides.length + 1}`;
  return html("i", { class: "WDL"[sides[0]], role: "img", "aria-label": ["win", "draw", "loss"][sides[0]] });
}

function gameCells(played) {
  const { game, seat } = played;
  const { partners, opponents } = company(played);
  const when = days ? dayWords(days[game]) : `Game ${grouped(numbers[game])}`;
  const under = html("small", {}, when, ...(partners.length ? [", with ", ...namesOf(partners)] : []));
  const cells = [[...namesOf(opponents), under], [resultOf(seat, opponents)]];
  if (!league.history) return cells;
  const change = changes[seat];
  const tone = change > 0 ? "gain" : change < 0 ? "loss" : "";
  const expected = games.expected[seat] < 0 ? "–" : percentWords(games.expected[seat]);
  return [...cells, [expected], [html("span", { class: tone }, tone ? change : change ? "0" : "–")], [ratingsAfter[seat] || "–"]];
}

function opponentCells([opponent, record]) {
  const score = Math.round((100 * (record[0] + record[1] / 2)) / total(record));
  return [[nameOf(opponent)], [grouped(total(record))], [recordWords(record)], [`${score}%`]];
}

// A table of `items` that grows on request.
function longTable(headings, items, cellsOf) {
  if (!items.length) return [html("p", { class: "muted" }, "No games in this report.")];
  const style = (at) => (at ? (headings[at] === "Expected" ? "wide" : "") : "left name");
  const body = html("tbody");
  const more = html("button");
  const extend = (count) => {
    for (const item of items.slice(body.rows.length, body.rows.length + count)) {
      body.append(html("tr", {}, ...cellsOf(item).map((cell, at) => html("td", { class: style(at) }, ...cell))));
    }
    more.hidden = body.rows.length === items.length;
    more.textContent = `Show ${Math.min(items.length - body.rows.length, MORE_ROWS)} more`;
  };
  more.onclick = () => extend(MORE_ROWS);
  extend(FIRST_ROWS);
  const head = html("thead", {}, html("tr", {}, ...headings.map((words, at) => html("th", { class: style(at) }, words))));
  return [html("table", {}, head, body), more];
}

function showView(player, view) {
  for (const button of byId("views").children) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
    button.onclick = () => showView(player, button.dataset.view);
  }
  const played = gamesOf(player).reverse();
  const parts =
    view === "games"
      ? longTable(["Opponent", "Result", ...(league.history ? ["Expected", "Change", "Rating"] : [])], played, gameCells)
      : longTable(["Opponent", "Games", RECORD_WORDS, "Score"], [...headToHead(player)].sort((a, b) => total(b[1]) - total(a[1])), opponentCells);
  const all = total(players[player].record);
  if (played.length && played.length < all) {
    parts.unshift(html("p", { class: "muted" }, `From the last ${grouped(played.length)} of ${counted(all, "game")}.`));
  }
  byId("player-table").replaceChildren(...parts);
}

function showPlayer(player) {
  const { rank, status, group, shown, peak, peakAt, interval, record } = players[player];
  const name = games.names[player];
  const dialog = byId("player");
  byId("player-name").textContent = name;
  byId("player-rank").textContent = [rank ? `Ranked ${grouped(rank)}` : `Unranked: ${status}`, league.groups[group]].filter(Boolean).join(" · ");
  const facts = [
    ["Rating", shown ?? "–"],
    [peakAt === undefined ? "Peak" : `Peak, ${momentWords(peakAt)}`, peak],
    ["95% interval", interval],
    ["Games", grouped(total(record))],
    [RECORD_WORDS, recordWords(record)],
  ];
  byId("player-facts").replaceChildren(
    ...facts.filter(([, value]) => value).map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
  );
  showView(player, "games");
  if (!dialog.open) dialog.showModal();
  const points = ratingLine(player);
  byId("player-line").hidden = points.length < 2;
  paint(byId("player-line"), (width) => ratingChart(width, 190, [{ points, colour: 0, name }]));
  byId("close").focus();
  dialog.scrollTop = 0;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-player]");
  if (button) showPlayer(Number(button.dataset.player));
});
byId("close").onclick = () => byId("player").close();
