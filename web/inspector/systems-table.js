import { make } from "../element/dom.js";
import { fill } from "./widgets.js";

/**
 * Shows the time that each system takes.
 * @param {HTMLTableElement} table
 * @param {NonNullable<import("./types").View["systems"]>} systems
 */
export function fillSystems(table, systems) {
  const total = systems.reduce((sum, { micros }) => sum + micros, 0);
  /**
   * @param {string} name
   * @param {number} micros
   */
  const row = (name, micros) => {
    const time = make("td", {}, `${(micros / 1000).toFixed(3)} ms`);
    time.style.setProperty("--share", `${total && 100 * micros / total}%`);
    return make("tr", {}, make("td", {}, name), time);
  };
  fill(table, systems, () => [row("A whole tick", total), ...systems.flatMap(({ group, name, micros }, i) => [
    ...group === systems[i - 1]?.group ? [] : [make("tr", {}, make("th", { colspan: "2" }, group))], row(name, micros),
  ])]);
}
