// Games and boards. A point is its SGF coordinate, such as "dp".

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const xy = (point) => [point.charCodeAt(0) - 97, point.charCodeAt(1) - 97];
const pointAt = (x, y) => String.fromCharCode(97 + x, 97 + y);

const VERTEX = /\b([A-HJ-Z][1-9][0-9]?)\b/gi;

function pointsIn(text, size) {
  const places = (text?.match(VERTEX) ?? []).map((vertex) =>
    [COLUMNS.indexOf(vertex[0].toUpperCase()), size - vertex.slice(1)]);
  return [...new Set(places.filter(([x, y]) => x < size && y >= 0).map((place) => pointAt(...place)))];
}

const pointIn = (text, size) => pointsIn(text, size)[0];

function beside(point, size) {
  const [x, y] = xy(point);
  return [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
    .filter((place) => place.every((line) => line >= 0 && line < size))
    .map((place) => pointAt(...place));
}

// The harness writes every game in one plain form: set-up stones in the root, then bare moves.
function parseGame(text) {
  const setup = [...text.matchAll(/A([BW])((?:\[\w\w\])+)/g)].flatMap(([, colour, points]) =>
    points.match(/\w\w/g).map((point) => [point, colour]));
  const moves = [...text.matchAll(/;([BW])\[(\w*)\]/g)].map(([, colour, point]) => [point, colour]);
  return { size: Number(/SZ\[(\d+)/.exec(text)[1]), setup, moves };
}

function stringAt(stones, start, size) {
  const string = new Set([start]);
  for (const stone of string) {
    for (const next of beside(stone, size)) {
      if (stones.get(next) === stones.get(start)) string.add(next);
    }
  }
  return [...string];
}

function stonesAfter(game, count) {
  const stones = new Map(game.setup);
  for (const [point, colour] of game.moves.slice(0, count).filter(([point]) => point)) {
    stones.set(point, colour);
    const enemies = beside(point, game.size).filter((next) => stones.get(next) !== colour);
    for (const start of [...enemies, point]) {
      const string = stones.has(start) ? stringAt(stones, start, game.size) : [];
      if (string.every((stone) => beside(stone, game.size).every((next) => stones.has(next)))) {
        string.forEach((stone) => stones.delete(stone));
      }
    }
  }
  return stones;
}

const at = (point, ...children) => svg("g", { transform: `translate(${xy(point)})` }, children);
const disc = (kind, r) => svg("circle", { class: kind, r });
const label = (kind, text) => svg("text", { class: kind }, text);

const square = (kind, half) => svg("rect", { class: kind, x: -half, y: -half, width: 2 * half, height: 2 * half });

// Each mark has a shape of its own, so that none depends on its colour. Only stones are round.
const MARKS = {
  last: () => disc("last", 0.15),
  named: () => svg("path", { class: "named", d: "M0-.3.27.17H-.27Z" }),
  choices: () => square("choices", 0.36),
  tried: () => svg("path", { class: "tried", d: "M0-.5.14-.17.49-.15.22.08.3.42 0 .24-.3.42-.22.08-.49-.15-.14-.17Z" }),
  accepted: () => square("accepted", 0.4),
  forbidden: () => svg("path", { class: "forbidden", d: "M-.42-.42.42.42M-.42.42.42-.42" }),
  answer: () => svg("path", { class: "answer", d: "M0-.4.4 0 0 .4-.4 0Z" }),
};

function grid(size) {
  const lines = [...Array(size).keys()], last = size - 1;
  const near = size >= 13 ? 3 : 2, middle = size % 2 ? [last / 2] : [];
  const starLines = size < 7 ? [] : [near, last - near, ...(size >= 15 ? middle : [])];
  const stars = [...starLines.flatMap((x) => starLines.map((y) => [x, y])), ...middle.map((m) => [m, m])];
  return [
    svg("path", { class: "lines", d: lines.map((n) => `M0 ${n}H${last}M${n} 0V${last}`).join("") }),
    stars.map((place) => at(pointAt(...place), disc("star", 0.09))),
    lines.flatMap((n) => [-0.85, last + 0.85].flatMap((edge) => [
      svg("text", { x: n, y: edge }, COLUMNS[n]),
      svg("text", { x: edge, y: n }, String(size - n)),
    ])),
  ];
}

function eachValue(values, size, draw) {
  return (values ?? []).map((value, index) => {
    const point = pointAt(index % size, Math.floor(index / size));
    const drawn = draw(value, point, index);
    return drawn && at(point, drawn);
  });
}

function ownerSquare(percent) {
  const half = 0.3 * Math.sqrt(Math.min(Math.abs(percent), 100) / 100);
  return square(percent > 0 ? "B" : "W", half);
}

const onStone = (colour, text) => [disc("weak-group", 0.5), label(`on-${colour}`, text)];
const hundredths = (count) => (count >= 100 ? "1" : `.${String(count).padStart(2, "0")}`);
const drawHull = ({ weak, corners }) =>
  svg("polygon", { class: weak ? "hull weak" : "hull", points: corners.map(xy).join(" ") });

// By name: whether a row has it, what it means, and how to draw it.
const OVERLAYS = {
  "Top moves": {
    offered: (side) => side.top,
    meaning: "Numbers rank the top moves.",
    draw: ({ side, size, filledMarks }) => (side.top ?? []).map(([vertex], rank) => {
      const point = pointIn(vertex, size);
      if (!point) return null;
      const kind = filledMarks.has(point) ? "on-answer" : "value";
      return at(point, !filledMarks.has(point) && disc("patch", 0.26), label(kind, String(rank + 1)));
    }),
  },
  "Main line": {
    offered: (side) => side.line,
    meaning: "How each side expects play to go on after its answer.",
    draw: ({ side, size, player }) => (side.line ?? []).map((vertex, index) => {
      const point = pointIn(vertex, size), colour = (index % 2 === 0) === (player === "B") ? "B" : "W";
      const isFirstThere = side.line.indexOf(vertex) === index;
      return point && isFirstThere && at(point, disc(`planned ${colour}`, 0.43), label(`on-${colour}`, String(index + 1)));
    }),
  },
  Surround: {
    offered: (side) => side.hulls,
    meaning: "The hull round each surrounded group; dashed if weakly surrounded.",
    draw: ({ side }) => (side.hulls ?? []).map(drawHull),
  },
  Weakness: {
    offered: (side) => side.weakness,
    meaning: "Each group's weakness, from 0 for safe to 1, where it is over .10.",
    draw: ({ side, size, stones }) => eachValue(side.weakness, size, (value, point) =>
      stones.has(point) && value > 10 && onStone(stones.get(point), hundredths(value))),
  },
  Territory: {
    offered: (side) => side.territory,
    meaning: "A larger square is surer territory, or ownership.",
    draw: ({ side, size, stones }) => eachValue(side.territory, size, (value, point) =>
      Math.abs(value) >= 10 && stones.get(point) !== (value > 0 ? "B" : "W") && ownerSquare(value)),
  },
  Difference: {
    offered: (side, other) => other && ["weakness", "territory"].some((map) => side[map] && other[map]),
    meaning: "Each side less the other: weakness on stones, and squares for who gains territory.",
    draw: ({ side, other, size, stones }) => [
      eachValue(other.territory && side.territory, size, (value, point, index) => {
        const gain = value - other.territory[index];
        return !stones.has(point) && Math.abs(gain) >= 4 && ownerSquare(3 * gain);
      }),
      eachValue(other.weakness && side.weakness, size, (value, point, index) => {
        const gain = value - other.weakness[index];
        const text = `${gain > 0 ? "+" : "−"}${hundredths(Math.abs(gain))}`;
        return stones.has(point) && Math.abs(gain) >= 4 && onStone(stones.get(point), text);
      }),
    ],
  },
};

function testMarks(row, side, game, stones, overlay) {
  const size = game.size;
  const named = (row.named ?? []).flatMap((p) => (stones.has(p) ? stringAt(stones, p, size) : [p]));
  const { choices = [], accepted = [], forbidden = [], tried = [] } = row;
  const points = { choices, accepted, forbidden, named, tried, answer: pointsIn(side.answer, size) };
  const filledMarks = new Set([...accepted, ...points.answer]);
  const other = row.sides.find((each) => each !== side);
  return [
    Object.entries(points).flatMap(([kind, own]) => own.map((point) => at(point, MARKS[kind]()))),
    OVERLAYS[overlay]?.draw({ side, other, size, stones, filledMarks, player: row.player }).flat(),
  ];
}

// The group of a stone as this side sees it, with its hull. Without `dragon_data` it is the string.
function litGroup(side, stone, stones, size) {
  const group = side.groups?.find((own) => own.includes(stone)) ?? stringAt(stones, stone, size);
  const hulls = (side.hulls ?? []).filter(({ of }) => group.includes(of[0]));
  return svg("g", { class: "lit" }, hulls.map(drawHull), group.map((point) => at(point, disc("glow", 0.5))));
}

// `lit` is a stone whose group is lit up.
function drawBoard(row, side, game, count, overlay, lit) {
  const stones = stonesAfter(game, count), last = game.moves[count - 1]?.[0];
  const box = `-1.35 -1.35 ${game.size + 1.7} ${game.size + 1.7}`;
  const description = `${side.name}: the board after ${count} moves`;
  return svg("svg", { class: "board", viewBox: box, role: "img", "aria-label": description },
    grid(game.size),
    [...stones].map(([point, colour]) => at(point, disc(`stone ${colour}`, 0.47))),
    last && stones.has(last) && at(last, MARKS.last()),
    count === game.moves.length && testMarks(row, side, game, stones, overlay),
    stones.has(lit) && litGroup(side, lit, stones, game.size));
}
