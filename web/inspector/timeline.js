import { make } from "../element/dom.js";
import { button, fill } from "./widgets.js";

/** Pauses, steps and rewinds the game. */
export class Timeline {
  #panel;
  #paused = false;
  /** Whether the panel paused the game, and not the page. */
  #pausedHere = false;
  /** @type {number | undefined} The tick to go to next. Dragging asks faster than the game can follow. */
  #nextTick;
  #seeking = false;
  /** @type {{what: string, tick: number}[]} The edits that the history holds. */
  #edits = [];
  /** Those of them that are still to come, and the newest tick when that was so. */
  #undone = { edits: this.#edits, newest: 0 };
  /** @type {Promise<unknown>} Each press starts from where the last one ended. */
  #moving = Promise.resolve();

  #play = button("Pause", () => this.#setPaused(!this.#paused), { id: "play" });
  #back = button("Back", () => this.#move(-1), { id: "back", title: "One tick back" });
  #tick = make("span", { class: "wide tick", id: "tick" });
  buttons = [this.#play, this.#back, button("Step", () => this.#move(1), { id: "step", title: "One tick on" }), this.#tick];
  slider = make("input", { type: "range", id: "timeline", "aria-label": "Rewind" });
  notice = make("p", { role: "status", id: "undone" });

  /** @param {import("./types").Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    this.slider.oninput = () => this.#seek(this.slider.valueAsNumber);
  }

  /** @param {import("./types").View} view */
  show({ tick, oldest, newest, paused }) {
    this.#paused = paused;
    // Running on from the past gives the history another end.
    const lost = newest === this.#undone.newest ? [] : this.#undone.edits;
    this.#edits = this.#edits.filter((edit) => edit.tick > oldest && edit.tick <= newest && !lost.includes(edit));
    this.#undone = { edits: this.#edits.filter((edit) => edit.tick > tick), newest };
    const undone = this.#undone.edits.map((edit) => `${edit.what} at tick ${edit.tick}`).join(", ");
    fill(this.notice, undone && `This is before you edited ${undone}. Go forward to keep that; resuming from here takes it back.`);
    fill(this.#play, paused ? "Resume" : "Pause");
    fill(this.#tick, tick < newest ? `tick ${tick} of ${newest}` : `tick ${tick}`);
    this.#back.disabled = tick <= oldest;
    if (!this.#seeking) Object.assign(this.slider, { min: oldest, max: newest, value: tick });
  }

  /**
   * @param {string} what
   * @param {number} tick
   */
  edited(what, tick) {
    this.#edits = [...this.#edits.filter((edit) => edit.tick <= tick), { what, tick }];
  }

  /** Resumes a game that the panel paused, since nothing else would show why it stands still. */
  release() {
    if (this.#pausedHere) this.#setPaused(false);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    const { game } = this.#panel;
    this.#pausedHere = paused && (this.#pausedHere || !(this.#paused || game.paused));
    this.#paused = paused;
    game.toggleAttribute("paused", paused);
    if (!paused) game.focus({ preventScroll: true });
    return this.#panel.act(() => (paused ? game.pause() : game.resume()));
  }

  /** @param {1 | -1} by */
  #move(by) {
    const { game } = this.#panel;
    this.#setPaused(true);
    this.#moving = this.#moving.then(() => this.#panel.act(async () => {
      const { tick, oldest, newest } = await game.call("inspector.reach");
      if (tick + by > newest) await game.step(1);
      else if (tick + by >= oldest) await game.call("inspector.seek", { tick: tick + by });
    }));
  }

  /** @param {number} tick */
  async #seek(tick) {
    const { game } = this.#panel;
    this.#nextTick = tick;
    if (this.#seeking) return;
    this.#seeking = true;
    await this.#setPaused(true);
    await this.#panel.act(async () => {
      // The game ran on a little while the slider still showed an older range.
      const { oldest, newest } = await game.call("inspector.reach");
      while (this.#nextTick !== undefined) {
        const next = Math.max(oldest, Math.min(newest, this.#nextTick));
        this.#nextTick = undefined;
        await game.call("inspector.seek", { tick: next });
        this.#panel.refresh();
      }
    });
    this.#seeking = false;
  }
}
