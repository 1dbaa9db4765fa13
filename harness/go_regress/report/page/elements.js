// Making elements. Text only ever goes in as text nodes, so none of it is read as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const html = (name, attributes = {}, ...children) =>
  filled(document.createElement(name), attributes, children);

const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

const tag = (kind) => kind && html("span", { class: "tag", "data-kind": kind }, kind);

// A page opened from disk may be refused the clipboard, so the text can be shown as well.
// With `advice`, it is shown either way.
async function copy(text, advice) {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (copied && advice === undefined) return;
  byId("copied-status").textContent = `${copied ? "Copied to the clipboard." : "Copy this."} ${advice ?? ""}`;
  byId("copied").querySelector("textarea").value = text;
  byId("copied").showModal();
}
