// A canvas neither breaks lines nor tells the order of mixed directions, so both are read from a hidden element.

const LINE_HEIGHT = 64;

/** Asks the browser's own layout about a text, which is given as a list of characters. */
export class TextProbe {
  #box = document.createElement("div");

  constructor() {
    this.#box.style.cssText = `position: fixed; top: 0; left: 0; width: 0; height: 0; overflow: hidden; visibility: hidden;
      font: 16px/${LINE_HEIGHT}px sans-serif; font-variant-ligatures: none; line-break: strict`;
    document.body.append(this.#box);
  }

  /**
   * With no width, the browser breaks wherever it may.
   * @param {string[]} characters
   * @param {string} language
   * @returns {boolean[]} Whether a line may begin at each character.
   */
  breaks(characters, language) {
    let lineTop = 0;
    return this.#boxes(characters, language, "pre-wrap", false).map((box, i) => {
      const begins = box !== undefined && (i === 0 || box.top - lineTop > LINE_HEIGHT / 2);
      if (begins) lineTop = box.top;
      return begins;
    });
  }

  /**
   * @param {string[]} characters One line.
   * @param {boolean} rightToLeft The direction of its paragraph.
   * @returns {number[]} Each character's place, counted from the left.
   */
  places(characters, rightToLeft) {
    const middles = this.#boxes(characters, "", "pre", rightToLeft).map((box) => (box ? box.left + box.width / 2 : 0));
    const places = characters.map(() => 0);
    [...characters.keys()].sort((a, b) => middles[a] - middles[b]).forEach((i, place) => (places[i] = place));
    return places;
  }

  /**
   * @param {string[]} characters
   * @param {string} language
   * @param {string} whiteSpace
   * @param {boolean} rightToLeft
   * @returns {(DOMRect | undefined)[]}
   */
  #boxes(characters, language, whiteSpace, rightToLeft) {
    const text = new Text(characters.join("")), range = new Range();
    Object.assign(this.#box, { lang: language, dir: rightToLeft ? "rtl" : "ltr" }).style.whiteSpace = whiteSpace;
    this.#box.append(text);
    let end = 0;
    const boxes = characters.map(({ length }) => {
      range.setStart(text, end);
      range.setEnd(text, (end += length));
      // The first character of a line may also have an empty box at the end of the line before.
      return [...range.getClientRects()].at(-1);
    });
    text.remove();
    return boxes;
  }
}
