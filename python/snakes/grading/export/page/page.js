// The page reads whole without this. It adds finding, sorting and copying.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const search = document.querySelector("#class input");
const rows = all("#class tbody tr").map((row) => {
  const sheet = document.getElementById(row.dataset.sheet);
  const names = all("h2, .identity, .flag", sheet).map((part) => part.textContent);
  const mistakes = all("[data-mistake]", sheet).map((part) => part.dataset.mistake);
  return { row, sheet, words: plain([...names, ...mistakes].join("\n")) };
});
document.documentElement.classList.add("scripted");

function showOnly(text) {
  search.value = text;
  for (const { row, sheet, words } of rows) {
    row.hidden = sheet.hidden = !words.includes(plain(text.trim()));
  }
  const shown = rows.filter(({ row }) => !row.hidden).length;
  document.querySelector("#class .count").textContent = text ? `${shown} of ${rows.length}` : shown;
}

search.oninput = () => showOnly(search.value);
for (const button of all("#mistakes button")) {
  button.onclick = () => {
    const mistake = button.firstChild.textContent;
    showOnly(search.value === mistake ? "" : mistake);
    search.scrollIntoView({ block: "nearest" });
  };
}
for (const link of all(".overview li a, .about a")) {
  link.onclick = () => void (document.querySelector(link.hash).hidden && showOnly(""));
}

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
