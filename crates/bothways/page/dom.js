// Finding and filling elements. Users' text reaches the page only as `textContent`.

/** Items of a list that are spelt out before the rest are only counted. */
const MOST_LISTED = 4;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {string} id
 * @param {string[][]} rows
 */
export function fillTable(id, rows) {
  const cells = rows.flat().map((text, at) => {
    return Object.assign(document.createElement(at % 2 === 0 ? "dt" : "dd"), { textContent: text });
  });
  element(id).replaceChildren(...cells);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} inWords
 * @param {string} joint
 */
export function listed(items, inWords, joint) {
  const rest = items.length > MOST_LISTED ? [`${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED).map(inWords), ...rest].join(joint);
}

/**
 * A row of small buttons, which is hidden with its heading when there are none.
 * @param {string} id
 * @param {{textContent: string, onclick: () => void}[]} links
 */
export function fillLinks(id, links) {
  const row = document.createElement("div");
  for (const link of links) row.append(Object.assign(document.createElement("button"), link));
  element(id).lastElementChild?.replaceWith(row);
  element(id).hidden = links.length === 0;
}

/**
 * Shows each element that has `data-needs` only if all that it names there holds.
 * @param {Record<string, boolean>} holds
 */
export function showNeeded(holds) {
  for (const part of document.querySelectorAll("[data-needs]")) {
    const needs = part.getAttribute("data-needs")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !needs.every((need) => holds[need]));
  }
}

/** Scrolls to the board, which in a narrow window may lie above what is being read. */
export function showStage() {
  element("stage").scrollIntoView({ block: "nearest" });
}
