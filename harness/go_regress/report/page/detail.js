// What a row opens to: the boards, and the evidence beside them.

const OUTCOME_SIGNS = { pass: "✓", fail: "✗", error: "!" };
const LEGEND = {
  answer: "answer", accepted: "accepted", forbidden: "forbidden", tried: "move under test",
  choices: "to choose from", named: "in question", last: "last move",
};

const section = (title, ...content) =>
  content.some(Boolean) && html("section", {}, html("h3", {}, title), content);
const paragraph = (text) => text && html("p", {}, text);

// The text, with each vertex that holds a stone made into something to point at.
function withGroups(text, row) {
  if (row.game === undefined) return [text];
  const game = parseGame(DATA.games[row.game]), stones = stonesAfter(game, game.moves.length);
  return text.split(VERTEX).map((part, index) => {
    const point = index % 2 && pointIn(part, game.size);
    return stones.has(point) ? html("span", { class: "group", tabindex: 0, "data-stone": point }, part) : part;
  });
}

const factTable = (heading, ...rows) => html("div", { class: "scroll" }, html("table", { class: "figures groups" },
  html("thead", {}, html("tr", {}, heading.map((cell) => html("th", {}, cell)))),
  html("tbody", {}, rows.map((cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)))))));

function probeStrip(side) {
  if (!side.probe) return null;
  const passes = side.probe.filter(([outcome]) => outcome === "pass").length;
  return [
    html("p", { class: "quiet" }, `Passes in ${passes} of ${side.probe.length} orientations`),
    html("ul", { class: "probe" }, side.probe.map(([outcome, answer], way) =>
      html("li", { "data-kind": outcome, title: `Orientation ${way}: ${outcome}` },
        html("b", {}, OUTCOME_SIGNS[outcome] ?? "–"), answer))),
  ];
}

function sideFigure(row, side, holder) {
  const nodes = Object.entries(side.nodes ?? {}).map(([name, n]) => `${n.toLocaleString("en")} ${name} nodes`);
  const top = side.top?.map(([vertex, value]) => `${vertex}\u00a0${value}`).join(" · ");
  return html("figure", {},
    html("figcaption", {}, html("b", {}, side.name), html("code", {}, side.answer ?? ""), " ",
      html("span", { "data-kind": side.outcome }, `${OUTCOME_SIGNS[side.outcome] ?? ""} ${side.outcome}`),
      row.turn && html("span", { class: "turn", "data-player": row.player }, row.turn)),
    holder,
    paragraph(side.detail),
    top && html("p", {}, html("span", { class: "quiet" }, "Top moves "), top),
    probeStrip(side),
    html("p", { class: "quiet" }, [`${side.seconds} s`, ...nodes].join(", ")),
    (side.transcript || side.stderr) && html("details", {},
      html("summary", {}, side.stderr ? "GTP exchange and stderr" : "GTP exchange"),
      [side.transcript, side.stderr].map((text) => text && html("pre", {}, text))),
    html("div", { class: "copy" }, html("code", {}, side.reproduce), button("Copy", () => copy(side.reproduce))));
}

function facts(row, onNote) {
  const note = html("textarea", {
    rows: 3, "aria-label": `Note on ${row.test}`, placeholder: "It goes first in the mail's comment.",
    oninput: () => onNote(note.value),
  });
  note.value = noteOf(row);
  return html("div", { class: "facts" },
    section("Test",
      html("p", {}, html("code", {}, row.command)),
      row.pattern && html("p", {}, "Expected ", html("code", {}, `[${row.pattern}]`)),
      paragraph(row.about),
      html("p", { class: "quiet" }, [row.category, row.source].filter(Boolean).join(" · "))),
    section("Your note", note),
    section("Evidence", ...(row.evidence ?? []).map((text) => html("p", {}, withGroups(text, row))),
      row.groups && factTable(["group", "", "base", "patch"],
        ...row.groups.map(([name, ...cells]) => [withGroups(name, row), ...cells])),
      row.search && factTable(...row.search)));
}

function legend(row, game) {
  const answer = row.sides.some((side) => pointIn(side.answer, game.size));
  const present = { ...row, answer, last: game.moves.length };
  return html("p", { class: "legend quiet" }, Object.entries(LEGEND).map(([kind, words]) =>
    present[kind] && html("span", {}, svg("svg", { viewBox: "-.6 -.6 1.2 1.2" }, MARKS[kind]()), words)));
}

function download(row) {
  const address = URL.createObjectURL(new Blob([markedSgf(row)], { type: "application/x-go-sgf" }));
  html("a", { href: address, download: `${row.test.replace(/[^\w.-]+/g, "-")}.sgf` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 10000);
}

let preferredOverlay = "Top moves";

function boardControls(row, game, holders) {
  const total = game.moves.length;
  const offered = Object.keys(OVERLAYS).filter((name) =>
    row.sides.some((side, index) => OVERLAYS[name].offered(side, row.sides[1 - index])));
  let lit = null, overlay = offered.includes(preferredOverlay) ? preferredOverlay : "";
  const slider = html("input", { type: "range", min: 0, max: total, value: total, "aria-label": "Move", oninput: draw });
  const position = html("output"), meaning = html("span", { class: "quiet" });
  const toggles = offered.map((name) => button(name, () => {
    preferredOverlay = overlay = overlay === name ? "" : name;
    slider.value = total;
    draw();
  }));

  function draw() {
    const count = Number(slider.value);
    holders.forEach((holder, index) => holder.replaceChildren(drawBoard(row, row.sides[index], game, count, overlay, lit)));
    toggles.forEach((toggle) => toggle.setAttribute("aria-pressed", toggle.textContent === overlay));
    position.textContent = `move ${count} of ${total}`;
    meaning.textContent = OVERLAYS[overlay]?.meaning ?? "";
  }

  const step = (by) => () => { slider.value = Number(slider.value) + by; draw(); };
  const light = (stone) => { lit = stone; draw(); };
  draw();
  const controls = [
    html("div", { class: "controls" },
      total > 0 && [
        button("◀", step(-1), { "aria-label": "Back one move", class: "back" }),
        button("▶", step(1), { "aria-label": "Forward one move", class: "forward" }),
        slider, position,
      ],
      toggles, button("Download SGF", () => download(row))),
    filled(legend(row, game), {}, [meaning]),
  ];
  return { controls, light };
}

// The row's element, and a function that lights up a stone's group on its boards.
function detail(row, onNote) {
  const game = row.game === undefined ? null : parseGame(DATA.games[row.game]);
  const holders = row.sides.map(() => html("div"));
  const { controls, light } = game ? boardControls(row, game, holders) : {};
  const element = html("tr", { class: "detail" }, html("td", { colspan: 3 }, controls,
    html("div", { class: row.sides.length > 1 ? "study" : "study single" },
      html("div", { class: "boards" }, row.sides.map((side, index) => sideFigure(row, side, holders[index]))),
      facts(row, onNote))));
  return { element, light };
}
