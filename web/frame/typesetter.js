import { Paragraph, startsRightToLeft } from "./paragraph.js";
import { TextProbe } from "./text-probe.js";

// Text is shaped at this size and then scaled, so that it breaks at the same places at every size.
const EM = 128;

/** Loads fonts, and lays out and draws text, for the player's package typeset. It does nothing until it is asked. */
export class Typesetter {
  /** @type {Map<string, Promise<void>>} */
  #loaded = new Map();
  /** @type {CanvasRenderingContext2D | null | undefined} */
  #context;
  /** @type {TextProbe | undefined} */
  #probe;
  /** @type {Intl.Segmenter | undefined} */
  #segmenter;

  /**
   * A font that comes as bytes needs no font-src in a Content Security Policy.
   * @param {string} family
   * @param {Uint8Array<ArrayBuffer>} file
   */
  load(family, file) {
    if (!this.#loaded.has(family)) {
      this.#loaded.set(family, new FontFace(family, file).load().then((face) => void document.fonts.add(face)));
    }
    return this.#loaded.get(family);
  }

  /** @param {string} requestJSON A `TextRequest`. */
  layOut(requestJSON) {
    /** @type {import("../types").TextRequest} */
    const request = JSON.parse(requestJSON);
    const context = this.#use(request.style), scale = request.style.size / EM, probe = (this.#probe ??= new TextProbe());
    if (!context) return "{}";
    Object.assign(context, { direction: "ltr", textAlign: "left" });
    /** @param {string} text */
    const measure = (text) => {
      const m = context.measureText(text);
      return {
        width: m.width * scale, left: -m.actualBoundingBoxLeft * scale, right: m.actualBoundingBoxRight * scale,
        top: -m.actualBoundingBoxAscent * scale, bottom: m.actualBoundingBoxDescent * scale,
      };
    };
    let count = 0;
    const lines = request.text.split(/\r?\n/).flatMap((text) => {
      const characters = this.#characters(text), before = count;
      count += characters.length;
      return new Paragraph(characters, request, measure, probe).lines(before);
    });
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText("");
    return JSON.stringify({
      lines, count, ascent: fontBoundingBoxAscent * scale, descent: fontBoundingBoxDescent * scale,
      rightToLeft: startsRightToLeft(request.text, false),
    });
  }

  /**
   * @param {string} stampJSON A `TextStamp`.
   * @returns {Uint8ClampedArray | null} Pixels with premultiplied alpha.
   */
  paint(stampJSON) {
    /** @type {import("../types").TextStamp} */
    const { text, style, count, rightToLeft, x, y, width, height, outline, color } = JSON.parse(stampJSON);
    const context = this.#use(style, width, height), scale = style.size / EM;
    if (!context) return null;
    const shown = this.#characters(text).slice(0, count).join("");
    context.setTransform(scale, 0, 0, scale, x, y);
    Object.assign(context, {
      direction: rightToLeft ? "rtl" : "ltr", textAlign: "start", lineJoin: "round", lineWidth: (2 * outline) / scale,
      fillStyle: color < 0 ? "#fff" : "#" + color.toString(16).padStart(6, "0"),
    });
    context.fillText(shown, 0, 0);
    let pixels = context.getImageData(0, 0, width, height).data;
    if (outline > 0) {
      const letters = pixels;
      context.strokeText(shown, 0, 0);
      pixels = context.getImageData(0, 0, width, height).data;
      // It would show through letters that are not opaque.
      for (let i = 3; i < pixels.length; i += 4) if (letters[i] === 255) pixels[i] = 0;
    }
    for (let i = 0; i < pixels.length; i += 4) {
      const alpha = pixels[i + 3];
      if (alpha > 0 || outline > 0) for (let c = i; c < i + 3; c++) pixels[c] = color < 0 ? alpha : (pixels[c] * alpha) / 255;
    }
    return pixels;
  }

  /**
   * Gives a clear canvas, with a font set.
   * @param {import("../types").TextStyle} style
   */
  #use({ family, language }, width = 1, height = 1) {
    const context = (this.#context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
    if (!context) return null;
    Object.assign(context.canvas, { width, height, lang: language });
    // Without geometricPrecision, advances are rounded to whole pixels.
    return Object.assign(context, { lang: language || "inherit", font: `${EM}px ${family}`, fontKerning: "normal", textRendering: "geometricPrecision" });
  }

  /** @param {string} text */
  #characters(text) {
    if (!Intl.Segmenter) return [...text];
    return Array.from((this.#segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
  }
}
