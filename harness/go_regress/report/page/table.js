// The list of rows: filters, sorting, links and keys. Rows are added a page at a time.

const PAGE_ROWS = 150;
const SEVERITY = ["ERROR", "FAIL", "PASS", "unstable", "recovered", "moved", "fail"];
const severity = (change) => (SEVERITY.indexOf(change) + 1 || SEVERITY.length + 1);
const slowest = (row) => Math.max(...row.sides.map((side) => side.seconds));
const ORDERS = {
  change: (a, b) => severity(a.change) - severity(b.change),
  test: (a, b) => a.test.localeCompare(b.test, "en", { numeric: true }),
  seconds: (a, b) => slowest(b) - slowest(a),
};
const FILTERS = { change: "change", judged: "verdict", suite: "suite" };

const body = byId("rows").tBodies[0];
let listed = [], elements = [], current = -1;

function fillChoices(id, everything, extra = []) {
  const counts = new Map();
  for (const value of DATA.rows.map((row) => row[FILTERS[id]]).filter(Boolean)) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const choices = [...counts].map(([value, count]) => [`=${value}`, `${value} (${count})`]);
  byId(id).append(...[["", everything], ...extra, ...choices].map(([value, text]) => html("option", { value }, text)));
  byId(id).hidden = counts.size < 2 && !extra.length;
}

function isWanted(row, words) {
  const fits = Object.entries(FILTERS).every(([id, key]) => {
    const choice = byId(id).value;
    return !choice || (choice === "news" ? isNews(row) : choice === `=${row[key]}`);
  });
  if (!fits || !words.length) return fits;
  const text = [row.test, row.command, row.comment, row.about, row.category, allNotes(row)].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  listed = DATA.rows.filter((row) => isWanted(row, words));
  if (byId("sort").value) listed.sort(ORDERS[byId("sort").value]);
  elements = [];
  current = -1;
  body.replaceChildren();
  if (!listed.length) {
    body.append(html("tr", {}, html("td", { colspan: 3 }, DATA.rows.length ? "No row matches." : "Nothing changed.")));
  }
  byId("count").textContent = `${listed.length} of ${DATA.rows.length}`;
  showRows(PAGE_ROWS);
}

const commentOf = (row) => [html("mark", {}, allNotes(row)), ` ${row.comment}`];
const linkTo = (row) => `#${encodeURIComponent(row.test).replaceAll("%3A", ":")}`;

function showRows(count) {
  for (const row of listed.slice(elements.length, count)) {
    const link = html("a", { href: linkTo(row), "aria-expanded": false }, row.test);
    elements.push(html("tr", { class: "row", "data-index": elements.length },
      html("th", { scope: "row" }, link), html("td", {}, tag(row.change), tag(row.verdict)), html("td", {}, commentOf(row))));
    body.append(elements.at(-1));
  }
  byId("more").hidden = elements.length === listed.length;
  byId("more").textContent = `Show more (${listed.length - elements.length} left)`;
}

function setOpen(index, open) {
  const element = elements[index], row = listed[index];
  if (!element || element.classList.contains("open") === open) return;
  element.classList.toggle("open", open);
  element.querySelector("a").setAttribute("aria-expanded", open);
  if (open) element.after(detail(row, () => element.lastChild.replaceChildren(...commentOf(row))));
  else element.nextSibling.remove();
}

function makeCurrent(index) {
  elements[current]?.classList.remove("current");
  current = index;
  elements[index].classList.add("current");
  try { history.replaceState(null, "", linkTo(listed[index])); } catch { /* a sandboxed page */ }
}

function goTo(index) {
  if (index < 0 || index >= listed.length) return;
  showRows(index + PAGE_ROWS);
  setOpen(current, false);
  setOpen(index, true);
  makeCurrent(index);
  elements[index].scrollIntoView();
}

function followLink() {
  const row = DATA.rows.find((each) => linkTo(each) === location.hash.replace(/%3A/gi, ":"));
  if (row && !listed.includes(row)) {
    for (const id of ["search", ...Object.keys(FILTERS)]) byId(id).value = "";
    refresh();
  }
  if (row) goTo(listed.indexOf(row));
}

function onClick(event) {
  const element = event.target.closest(".row");
  if (!element || event.ctrlKey || event.metaKey || !getSelection().isCollapsed) return;
  event.preventDefault();
  setOpen(Number(element.dataset.index), !element.classList.contains("open"));
  makeCurrent(Number(element.dataset.index));
}

function onKey(event) {
  const isTyping = event.target.matches("textarea, select, input:not([type=range])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const press = (name) => elements[current]?.nextSibling?.querySelector(name)?.click();
  const action = {
    j: () => goTo(current + 1),
    k: () => goTo(current - 1),
    ArrowLeft: () => press(".back"),
    ArrowRight: () => press(".forward"),
    "/": () => byId("search").focus(),
  }[event.key];
  if (action && !(event.key.startsWith("Arrow") && event.target.matches("input"))) {
    event.preventDefault();
    action();
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const newsCount = DATA.rows.filter(isNews).length;
const hasBoth = newsCount > 0 && newsCount < DATA.rows.length;
fillChoices("change", "All rows", hasBoth ? [["news", `PASS, FAIL, ERROR (${newsCount})`]] : []);
fillChoices("judged", "All verdicts");
fillChoices("suite", "All suites");
if (hasBoth) byId("change").value = "news";
document.querySelectorAll(".scripted").forEach((element) => { element.hidden = false; });
byId("filters").addEventListener("input", refresh);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => showRows(elements.length + 4 * PAGE_ROWS));
byId("copy-mail").addEventListener("click", () => copy(mailText(), true));
byId("theme").addEventListener("click", switchTheme);
body.addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);
refresh();
followLink();
