// The proportions that all pictures share. `render/look.rs` sets and explains them.

/** @typedef {{cells: number, least: number}} Size */

/**
 * @type {Record<"piece" | "trip" | "alarm" | "alarmLine" | "arrow" | "arrowLine", Size> & {labelSizes: number[]} &
 *   Record<"margin" | "latticeScale" | "leastBoldRadius" | "goalReach" | "goalTint" | "dot" |
 *   "tail" | "tailTint" | "swing" | "arcCorners" | "tile" | "rim" | "huddle" |
 *   "laneScale" | "viaReach" | "hole" | "priceTint", number>}
 */
export const LOOK = JSON.parse(document.getElementById("look")?.textContent ?? "");
