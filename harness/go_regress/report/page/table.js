// The list of rows: filters, sorting, links and keys. Rows are added a page at a time.

const PAGE_ROWS = 150;
const slowest = (row) => Math.max(...row.sides.map((side) => side.seconds));
const ORDERS = {
  change: (a, b) => a.rank - b.rank,
  test: (a, b) => a.test.localeCompare(b.test, "en", { numeric: true }),
  seconds: (a, b) => slowest(b) - slowest(a),
};
// By the id of each filter: the values under which it finds a row.
const FILTERS = { change: (row) => [row.change], judged: (row) => row.tags ?? [], suite: (row) => [row.suite] };

const body = byId("rows").tBodies[0];
const lights = new WeakMap(); // by an open row's two elements
let listed = [], elements = [], current = -1;

const isNews = (row) => Boolean(row.mail || row.attention || newNote(row));

function fillChoices(id, everything, extra = []) {
  const counts = new Map();
  for (const value of DATA.rows.flatMap(FILTERS[id])) counts.set(value, (counts.get(value) ?? 0) + 1);
  const choices = [...counts].map(([value, count]) => [`=${value}`, `${value} (${count})`]);
  byId(id).append(...[["", everything], ...extra, ...choices].map(([value, text]) => html("option", { value }, text)));
  byId(id).hidden = !extra.length && [...counts.values()].every((count) => count === DATA.rows.length);
}

function passesFilters(row) {
  return Object.entries(FILTERS).every(([id, valuesOf]) => {
    const choice = byId(id).value;
    return !choice || (choice === "news" ? isNews(row) : valuesOf(row).includes(choice.slice(1)));
  });
}

function hasWords(row, words) {
  const answers = row.sides.map((side) => side.answer);
  const text = [row.test, row.change, row.tags, row.command, row.pattern, answers, row.comment, row.evidence,
    row.about, row.category, allNotes(row)].flat().join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = words.length ? DATA.rows.filter((row) => hasWords(row, words)) : DATA.rows;
  listed = found.filter(passesFilters);
  if (byId("sort").value) listed.sort(ORDERS[byId("sort").value]);
  elements = [];
  current = -1;
  body.replaceChildren();
  if (!listed.length) {
    body.append(html("tr", {}, html("td", { colspan: 3 }, DATA.rows.length ? "No row matches." : "Nothing changed.")));
  }
  byId("count").textContent = `${listed.length} of ${DATA.rows.length}`;
  const hidden = words.length ? found.length - listed.length : 0;
  byId("hidden-matches").hidden = !hidden;
  byId("hidden-matches").firstChild.textContent = `A filter hides ${hidden} ${hidden === 1 ? "match" : "matches"}.`;
  showRows(PAGE_ROWS);
}

function clearFilters() {
  for (const id of Object.keys(FILTERS)) byId(id).value = "";
  refresh();
}

const commentOf = (row, isOpen) =>
  [html("mark", {}, allNotes(row)), " ", ...(isOpen ? withGroups(row.comment, row) : [row.comment])];
const linkTo = (row) => `#${encodeURIComponent(row.test).replaceAll("%3A", ":").replaceAll("%2F", "/")}`;

function showRows(count) {
  for (const row of listed.slice(elements.length, count)) {
    const link = html("a", { href: linkTo(row), "aria-expanded": false }, row.test);
    elements.push(html("tr", { class: "row", "data-index": elements.length },
      html("th", { scope: "row" }, link), html("td", {}, tag(row.change), row.tags?.map(tag)), html("td", {}, commentOf(row))));
    body.append(elements.at(-1));
  }
  byId("more").hidden = elements.length === listed.length;
  byId("more").textContent = `Show more (${listed.length - elements.length} left)`;
}

function drawComment(index) {
  const element = elements[index];
  element?.lastChild.replaceChildren(...commentOf(listed[index], element.classList.contains("open")));
  byId("keep-notes").hidden = !noteCommands();
}

function onNote(index, text) {
  byId("unsaved").hidden = keepNote(listed[index], text);
  drawComment(index);
}

function onNoteElsewhere(test) {
  const index = listed.findIndex((row) => row.test === test);
  if (elements[index]?.classList.contains("open")) {
    elements[index].nextSibling.querySelector("textarea").value = noteOf(listed[index]);
  }
  drawComment(index);
}

function setOpen(index, open) {
  const element = elements[index];
  if (!element || element.classList.contains("open") === open) return;
  element.classList.toggle("open", open);
  element.querySelector("a").setAttribute("aria-expanded", open);
  drawComment(index);
  if (!open) return element.nextSibling.remove();
  const opened = detail(listed[index], (text) => onNote(index, text));
  element.after(opened.element);
  for (const part of [element, opened.element]) lights.set(part, opened.light);
}

function onPointing({ target, type }) {
  const light = target.matches(".group") && lights.get(target.closest(".row, .detail"));
  if (light) light(type.endsWith("out") ? null : target.dataset.stone);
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
  if (current !== index) setOpen(current, false);
  setOpen(index, true);
  makeCurrent(index);
  elements[index].querySelector("a").focus({ preventScroll: true });
  scrollToRow(elements[index]);
}

// The bar's height depends on how it wraps, so it is measured.
function scrollToRow(element) {
  const bar = byId("filters"), isStuck = getComputedStyle(bar).position === "sticky";
  element.style.scrollMarginTop = `${isStuck ? bar.offsetHeight : 0}px`;
  element.scrollIntoView();
}

function follow(hash) {
  let name = hash.slice(1);
  try { name = decodeURIComponent(name); } catch { /* typed by hand, with a bare % */ }
  const row = DATA.rows.find((each) => each.test === name);
  if (row && !listed.includes(row)) {
    byId("search").value = "";
    clearFilters();
  }
  if (row) goTo(listed.indexOf(row));
}

function onClick(event) {
  const element = event.target.closest(".row");
  const isForRow = element && !event.target.matches(".group") && getSelection().isCollapsed;
  if (!isForRow || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const index = Number(element.dataset.index), opens = !element.classList.contains("open");
  setOpen(index, opens);
  makeCurrent(index);
  if (opens) scrollToRow(element);
}

// A link to the row that the address already names would otherwise do nothing.
function onHeaderClick(event) {
  if (!event.target.matches("a") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follow(event.target.hash);
}

function onKey(event) {
  const isTyping = event.target.matches("textarea, select, input:not([type=range])");
  if (byId("copied").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTyping && event.key === "Escape") {
    event.preventDefault(); // which would empty the search box
    event.target.blur();
  }
  if (isTyping) return;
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
fillChoices("change", "All rows", hasBoth ? [["news", `News (${newsCount})`]] : []);
fillChoices("judged", "All verdicts");
fillChoices("suite", "All suites");
if (hasBoth) byId("change").value = "news";
document.querySelectorAll(".scripted").forEach((element) => { element.hidden = false; });
byId("filters").addEventListener("input", refresh);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => showRows(elements.length + 4 * PAGE_ROWS));
byId("copy-mail").addEventListener("click", () => copy(mailText(), ""));
byId("keep-notes").addEventListener("click", () =>
  copy(noteCommands(), "Run it at your project's root, and these notes will be in every report."));
byId("keep-notes").hidden = !noteCommands();
byId("hidden-matches").lastChild.addEventListener("click", clearFilters);
document.querySelector("header").addEventListener("click", onHeaderClick);
for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) body.addEventListener(type, onPointing);
watchNotes(onNoteElsewhere);
byId("theme").addEventListener("click", switchTheme);
body.addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("hashchange", () => follow(location.hash));
refresh();
follow(location.hash);
