import { make } from "../element/dom.js";
import { fill, fillLog } from "./widgets.js";

/** Says why a trigger does or does not fire on an entity. */
export class WhyTab {
  trigger = make("input", { id: "trigger", autocapitalize: "off" });
  entity = make("input", { id: "entity", autocapitalize: "off" });
  #verdict = make("p", { class: "verdict", id: "verdict" });
  #history = make("ol", { class: "log", id: "story" });
  element = make("section", {},
    make("label", { class: "field" }, make("span", {}, "trigger"), this.trigger),
    make("label", { class: "field" }, make("span", {}, "entity"), this.entity), this.#verdict, this.#history);

  /** @param {import("./types").View} view */
  show(view) {
    fill(this.#verdict, view.verdict || "Name a trigger and an entity, here or with the buttons under Entities. An entity alone shows what its logic waits for.");
    fillLog(this.#history, view.story);
  }
}
