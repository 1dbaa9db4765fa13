// A test's game as a file, marked as `regress show --sgf` marks it.

function withPlayer(text, player) {
  const bare = text.replace(/;?PL\[[BW]\]/, "").slice(0, -1), last = parseGame(text).moves.at(-1);
  if (!last) return `${bare}PL[${player}]`;
  return last[1] === player ? `${bare};PL[${player}]` : bare;
}

function markedSgf(row) {
  const text = DATA.games[row.game], size = parseGame(text).size, labels = new Map(), shapes = new Map();
  for (const side of row.sides) {
    for (const point of pointsIn(side.answer, size)) labels.set(point, [...(labels.get(point) ?? []), side.name]);
  }
  // A point takes one shape: the last that it is given.
  const marks = { named: "TR", tried: "SQ", choices: "SQ", accepted: "CR", forbidden: "MA" };
  for (const [kind, shape] of Object.entries(marks)) row[kind]?.forEach((point) => shapes.set(point, shape));
  const comment = [`${row.test}: ${row.command}`, `${row.turn}.`, `${allNotes(row)} ${row.comment}`.trim(), row.about];
  const properties = {
    ...Object.fromEntries(Object.values(marks).map((shape) =>
      [shape, [...shapes.keys()].filter((point) => shapes.get(point) === shape)])),
    LB: [...labels].map(([point, names]) => `${point}:${names.join("/")}`),
    C: [comment.filter(Boolean).join("\n").replace(/[\\\]]/g, "\\$&")],
  };
  const written = Object.entries(properties).filter(([, values]) => values.length)
    .map(([name, values]) => `${name}[${values.join("][")}]`);
  return `${withPlayer(text, row.player).replace("FF[4]", "FF[4]CA[UTF-8]")}${written.join("")})\n`;
}
