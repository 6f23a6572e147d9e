"use strict";
// The theme, the copy buttons, and links into folded parts. Text only ever enters as textContent.

// Set before the body is read, so that long tables are never laid out whole.
document.documentElement.classList.add("js");

function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function whenReady(work) {
  document.addEventListener("DOMContentLoaded", work);
}

function switchTheme() {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

async function copy(button) {
  const source = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Some browsers keep the clipboard from local files.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.matches("details")) target.open = true;
  target?.dispatchEvent(new Event("reveal", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#theme")) switchTheme();
  if (target.matches("[data-copy]")) copy(target);
  const link = target.closest("a[href^='#']");
  if (link) reveal(link.hash);
});
