// npm's glicko2-lite, a game at a time: node with_glicko2_lite.cjs FILE HOW_MANY
const rate = require("../data/node_modules/glicko2-lite");

const players = new Map();
const newcomer = { rating: 1500, rd: 350, vol: 0.06 };
const lines = require("node:fs").readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
const first = lines[0].split(",").indexOf("a");
for (let at = 1; at < lines.length; at++) {
  const cells = lines[at].split(",");
  const a = players.get(cells[first]) ?? newcomer;
  const b = players.get(cells[first + 1]) ?? newcomer;
  const score = Number(cells[first + 2]);
  players.set(cells[first], rate(a.rating, a.rd, a.vol, [[b.rating, b.rd, score]]));
  players.set(cells[first + 1], rate(b.rating, b.rd, b.vol, [[a.rating, a.rd, 1 - score]]));
}
const best = [...players].map(([name, { rating }]) => [name, rating]).sort((a, b) => b[1] - a[1]);
console.log(JSON.stringify(Object.fromEntries(best.slice(0, Number(process.argv[3])))));
