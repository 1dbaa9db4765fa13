// The reader's notes, and the mail that they go into.

const MAIL_WIDTH = 72;
const NOTES_KEY = `go-regress ${location.pathname} ${document.title}`;
const notes = new Map(storedNotes());

// Storage is refused to some pages, such as sandboxed CI artifacts. Notes then last until reload.
function storedNotes() {
  try { return JSON.parse(localStorage.getItem(NOTES_KEY)) ?? []; } catch { return []; }
}

function keepNote(row, text) {
  notes.set(row.test, text);
  try { localStorage.setItem(NOTES_KEY, JSON.stringify([...notes])); } catch { /* see above */ }
}

const noteOf = (row) => notes.get(row.test) ?? "";
const allNotes = (row) => [noteOf(row).trim(), ...row.notes].filter(Boolean).join(" ");
const isNews = (row) => /^[A-Z]+$/.test(row.change);

function wrapped(opening, text) {
  const room = Math.max(MAIL_WIDTH - opening.length, 20), lines = [""];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const line = lines.pop();
    if (line && line.length + 1 + word.length > room) lines.push(line, word);
    else lines.push(line ? `${line} ${word}` : word);
  }
  return opening + lines.join(`\n${" ".repeat(opening.length)}`);
}

function mailText() {
  const rows = DATA.rows.filter((row) => isNews(row) || row.referee || allNotes(row));
  const nameWidth = Math.max(14, ...rows.map((row) => row.test.length).filter((n) => n <= 30));
  const changeWidth = Math.max(0, ...rows.map((row) => row.change.length));
  const table = rows.map((row) =>
    wrapped(`${row.test.padEnd(nameWidth)}  ${row.change.padEnd(changeWidth)}  `, `${allNotes(row)} ${row.comment}`));
  const { subject, before, after } = DATA.mail;
  return `${[`Subject: ${subject}`, ...before, table.join("\n"), ...after].filter(Boolean).join("\n\n")}\n`;
}
