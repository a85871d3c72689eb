// The page reads whole without this. It adds finding, sorting, copying and keeping one's place.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const search = document.querySelector("nav input");
const rows = all("#class tbody tr").map((row) => {
  const sheet = document.getElementById(row.dataset.sheet);
  const names = all("h2, .identity, .flag", sheet).map((part) => part.textContent);
  const mistakes = all("[data-mistake]", sheet).map((part) => part.dataset.mistake);
  return { row, sheet, words: plain([...names, ...mistakes].join("\n")) };
});
document.documentElement.classList.add("scripted");

function showOnly(text) {
  search.value = text;
  // A name's words may come in any order. A mistake, as in `turn: crash`, is one phrase.
  const wanted = plain(text.trim()).split(text.includes(":") ? "\n" : /[\s,]+/);
  for (const { row, sheet, words } of rows) {
    row.hidden = sheet.hidden = !wanted.every((word) => words.includes(word));
  }
  const shown = rows.filter(({ row }) => !row.hidden).length;
  document.querySelector("#class .count").textContent = text ? `${shown} of ${rows.length}` : shown;
}

search.oninput = () => {
  showOnly(search.value);
  document.querySelector("#class").scrollIntoView();
};
search.onkeydown = ({ key }) => {
  const found = rows.find(({ row }) => !row.hidden);
  if (key === "Enter" && found) found.row.querySelector("a").click();
};
onkeydown = (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
  search.focus({ preventScroll: true });
};
for (const button of all("#mistakes button")) {
  button.onclick = () => {
    const mistake = button.firstChild.textContent;
    showOnly(search.value === mistake ? "" : mistake);
    document.querySelector("#class").scrollIntoView();
  };
}

// The browser would go back to a height on the page, where a new run may have put another student.
history.scrollRestoration = "manual";
const placeOf = (hash) => document.getElementById(hash.slice(1));
onpageshow = onhashchange = () => {
  const place = placeOf(location.hash) ?? placeOf(location.hash.split("-")[0]) ?? placeOf("#top");
  if (place.closest("[hidden]")) showOnly("");
  place.scrollIntoView();
};
for (const { row } of rows) {
  row.addEventListener("click", () => history.replaceState(null, "", `#${row.id}`));
}
let resting;
onscroll = () => {
  clearTimeout(resting);
  resting = setTimeout(() => {
    const sheet = document.elementFromPoint(innerWidth / 2, innerHeight / 3)?.closest("article");
    const current = placeOf(location.hash)?.closest("article");
    const box = current?.getBoundingClientRect();
    if (box && box.bottom > innerHeight / 8 && box.top < innerHeight / 3) return;
    if (sheet || current) history.replaceState(null, "", sheet ? `#${sheet.id}` : "#top");
  }, 200);
};

for (const heading of all("[aria-sort]")) {
  heading.onclick = () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    all("[aria-sort]").forEach((each) => (each.ariaSort = "none"));
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const text = ({ row }) => row.cells[heading.cellIndex].textContent;
    const points = (entry) => parseFloat(text(entry).replace("?", "-Infinity"));
    const order = heading.cellIndex
      ? (a, b) => points(a) - points(b) || 0
      : (a, b) => text(a).localeCompare(text(b), undefined, { numeric: true });
    for (const { row, sheet } of rows.sort((a, b) => sign * order(a, b))) {
      row.parentNode.append(row);
      sheet.parentNode.append(sheet);
    }
  };
}

for (const button of all(".override button")) {
  button.onclick = async () => {
    // Selected too, for a browser that allows no copying but the user's own.
    const heading = button.previousElementSibling;
    getSelection().selectAllChildren(heading);
    await navigator.clipboard.writeText(heading.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}
