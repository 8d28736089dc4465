/** @typedef {import("../types").TextRun} Run */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const STRONG = /[\p{L}\u200e\u200f]/u;
const EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Presentation}|\ufe0f/u;
// The spaces that a line may break at, and drops.
const SPACE = /^[ \t\u3000\u200b]$/;
const MIRRORED = "()[]{}<>«»";
const SOFT_HYPHEN = "\u00ad";

/**
 * @param {string} text
 * @param {boolean} otherwise The answer for a text with no letter.
 */
export function startsRightToLeft(text, otherwise) {
  const letter = STRONG.exec(text);
  return letter ? RIGHT_TO_LEFT.test(letter[0]) : otherwise;
}

/** The text between two line feeds. An atlas draws the characters that it has, and the browser the rest. */
export class Paragraph {
  #characters;
  #request;
  #measure;
  #probe;
  #rightToLeft;

  /**
   * @param {string[]} characters
   * @param {import("../types").TextRequest} request
   * @param {(text: string) => Pick<Run, "width" | "left" | "top" | "right" | "bottom">} measure
   * @param {import("./text-probe.js").TextProbe} probe
   */
  constructor(characters, request, measure, probe) {
    this.#characters = characters;
    this.#request = request;
    this.#measure = measure;
    this.#probe = probe;
    this.#rightToLeft = startsRightToLeft(characters.join(""), startsRightToLeft(request.text, false));
  }

  /** @param {number} before The number of characters in earlier paragraphs. */
  lines(before) {
    return this.#wrap().map(([start, end]) => {
      const runs = this.#ordered(start, end), width = this.#place(runs);
      for (const run of runs) run.first += before;
      return { width, runs };
    });
  }

  /** @returns {number[][]} Where each line starts and ends. */
  #wrap() {
    const characters = this.#characters, { limit, style } = this.#request, count = characters.length;
    /** @type {(start: number, end: number) => boolean} */
    const fits = (start, end) => this.#place(this.#runs(start, end, false)) <= limit + 1 / 64;
    if (limit <= 0 || fits(0, count)) return [[0, count]];

    /** @type {(start: number, end: number) => number} */
    const trimmed = (start, end) => {
      while (end > start && SPACE.test(characters[end - 1])) end--;
      return end;
    };
    const breaks = this.#probe.breaks(characters, style.language), lines = [];
    for (let start = 0, end = 0; start < count; start = end) {
      for (let next = start + 1; next <= count; next++) {
        if (next < count && !breaks[next]) continue;
        if (!fits(start, trimmed(start, next))) break;
        end = next;
      }
      // A word that is too long for a line of its own breaks anywhere.
      if (end === start) for (end++; end < count && fits(start, end + 1);) end++;
      while (end < count && SPACE.test(characters[end])) end++;
      lines.push([start, trimmed(start, end)]);
    }
    return lines;
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {boolean} apart Make a run of each of the atlas's characters.
   * @returns {Run[]} In the order of reading.
   */
  #runs(start, end, apart) {
    /** @type {Run[]} */
    const runs = [];
    for (let i = start; i < end; i++) {
      const text = i === end - 1 && this.#characters[i] === SOFT_HYPHEN ? "-" : this.#characters[i];
      const atlas = text !== SOFT_HYPHEN && Object.hasOwn(this.#request.advances, text), last = runs.at(-1);
      if (last?.atlas === atlas && !(atlas && apart)) {
        last.text += text;
        last.count++;
      } else {
        runs.push({ text, atlas, first: i, count: 1, x: 0, width: 0 });
      }
    }
    return runs;
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {Run[]} From left to right.
   */
  #ordered(start, end) {
    const line = this.#characters.slice(start, end), mixed = this.#rightToLeft || RIGHT_TO_LEFT.test(line.join(""));
    const runs = this.#runs(start, end, mixed);
    for (const run of runs) {
      run.emoji = EMOJI.test(run.text);
      run.rightToLeft = runs.length === 1 ? this.#rightToLeft : startsRightToLeft(run.text, this.#rightToLeft);
    }
    // The canvas orders what is within a run.
    if (!mixed || runs.length < 2) return runs;
    const places = this.#probe.places(line, this.#rightToLeft);
    for (const run of runs) {
      const i = run.first - start, bracket = run.atlas ? MIRRORED.indexOf(run.text) : -1;
      const readsRight = places[i - 1] === places[i] - 1 || places[i + 1] === places[i] + 1;
      if (bracket >= 0 && !readsRight) run.text = MIRRORED[bracket ^ 1];
    }
    return runs.sort((a, b) => places[a.first - start] - places[b.first - start]);
  }

  /**
   * Measures runs and sets them side by side.
   * @param {Run[]} runs
   * @returns {number} Their width.
   */
  #place(runs) {
    const { advances, kerning, gap } = this.#request;
    let x = 0;
    for (const run of runs) {
      if (run.atlas) {
        run.width = [...run.text].reduce((sum, character, i, all) => sum + (advances[character] ?? 0) + (kerning[all[i - 1] + character] ?? 0), 0);
      } else {
        Object.assign(run, this.#measure(run.text));
      }
      run.x = x;
      x += run.width;
    }
    return runs.at(-1)?.atlas ? x - gap : x;
  }
}
