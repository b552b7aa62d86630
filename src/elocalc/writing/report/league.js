// The league as Python wrote it, and the helpers that every part of the page uses.

const byId = (id) => document.getElementById(id);
const league = JSON.parse(byId("data").textContent);
const { players, games } = league;
const DAY = 86_400_000;

// Children are appended as text, never parsed as markup.
function filled(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const grouped = (number) => number.toLocaleString("en");
const counted = (count, thing, things = `${thing}s`) => `${grouped(count)} ${count === 1 ? thing : things}`;
const dayWords = (day) => new Date(day * DAY).toUTCString().slice(5, -13).replace(/^0/, "");
const momentWords = (moment) => (league.byDate ? dayWords(moment) : `game ${grouped(moment)}`);
const percentWords = (percent) => (percent < 1 ? "<1%" : percent > 99 ? ">99%" : `${percent}%`);
const alphabetical = new Intl.Collator("en", { numeric: true }).compare;

function runningTotals(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

const numbers = runningTotals(games.numberSteps);
const days = games.daySteps && runningTotals(games.daySteps);
const starts = [0, ...runningTotals(games.size)];
const ratingsAfter = games.after?.split(",") ?? [];
const changes = games.change?.split(",") ?? [];
const moments = league.byDate ? days : numbers;

// A player's games, oldest first, each with the player's own seat in it.
function gamesOf(player) {
  const found = [];
  for (let game = 0; game < numbers.length; game++) {
    for (let seat = starts[game]; seat < starts[game + 1]; seat++) {
      if (games.player[seat] === player) found.push({ game, seat });
    }
  }
  return games.depth === null ? found : found.slice(Math.max(found.length - games.depth, 0));
}

function company({ game, seat }) {
  const others = Array.from({ length: games.size[game] }, (_, at) => starts[game] + at).filter((at) => at !== seat);
  return {
    partners: others.filter((other) => games.side[other] === games.side[seat]),
    opponents: others.filter((other) => games.side[other] !== games.side[seat]),
  };
}

// 0 for a win, 1 for a draw and 2 for a loss.
const outcome = (seat, other) => 1 + Math.sign(games.place[seat] - games.place[other]);

// Each opponent, with the wins, draws and losses against them.
function headToHead(player) {
  const records = new Map();
  for (const played of gamesOf(player)) {
    for (const other of company(played).opponents) {
      const opponent = games.player[other];
      if (!records.has(opponent)) records.set(opponent, [0, 0, 0]);
      records.get(opponent)[outcome(played.seat, other)]++;
    }
  }
  return records;
}

// [moment, rating] at the end of each day, or after each game if there are no dates.
function ratingLine(player) {
  const rated = gamesOf(player).filter(({ seat }) => ratingsAfter[seat]);
  const latest = rated.map(({ game, seat }) => [moments[game], Number(ratingsAfter[seat])]);
  return [...new Map([...players[player].outline, ...latest])];
}

// The first player's expected score in percent, looked up in Python's table.
function expectedPercent(first, second, venue) {
  const { paired, tables } = league.chances;
  if (paired) return tables[venue][paired.indexOf(first)][paired.indexOf(second)];
  return tables[venue].filter((gap) => gap <= players[first].rating - players[second].rating).length;
}
