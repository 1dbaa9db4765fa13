// The notes that the reader types. Each is stored by itself, under its report's id and its test,
// so that no tab writes over another's notes, and another report in the same file has none of them.

const NOTE_PREFIX = `go-regress note ${DATA.report} `;
const typedNotes = new Map();

// Storage is refused to some pages, such as sandboxed CI artifacts. Notes then last until reload.
function loadNotes() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(NOTE_PREFIX));
    for (const key of keys) typedNotes.set(key.slice(NOTE_PREFIX.length), localStorage.getItem(key));
  } catch { /* see above */ }
}

// Returns whether the note was stored.
function keepNote(row, text) {
  typedNotes.set(row.test, text);
  try {
    if (text) localStorage.setItem(NOTE_PREFIX + row.test, text);
    else localStorage.removeItem(NOTE_PREFIX + row.test);
    return true;
  } catch {
    return false;
  }
}

// Calls `changed` with a test's name when another tab edits its note.
function watchNotes(changed) {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(NOTE_PREFIX)) return;
    typedNotes.set(key.slice(NOTE_PREFIX.length), newValue ?? "");
    changed(key.slice(NOTE_PREFIX.length));
  });
}

const noteOf = (row) => typedNotes.get(row.test) ?? "";
const oneLine = (text) => text.replace(/[\s\x00-\x1f\x7f]+/g, " ").trim();
const asSentence = (text) => (!text || /[.!?]$/.test(text) ? text : `${text}.`);

// The typed note, unless the project has it already.
function newNote(row) {
  const text = oneLine(noteOf(row));
  return row.notes.includes(asSentence(text)) ? "" : text;
}

const allNotes = (row) => [...row.notes, asSentence(newNote(row))].filter(Boolean).join(" ");

function noteCommands() {
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  return DATA.rows.filter(newNote)
    .map((row) => `regress note -- ${quoted(row.selector)} ${quoted(newNote(row))}\n`).join("");
}

loadNotes();
