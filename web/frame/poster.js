import { pinnedURL } from "./files.js";

/**
 * Shows the game's poster, if it has one, and returns what takes it away.
 * @param {import("../types").Build} build
 */
export function showPoster(build) {
  const image = document.createElement("img");
  if (build.poster) {
    Object.assign(image, { id: "poster", alt: "", fetchPriority: "high", src: pinnedURL(build, build.poster).href });
    Object.assign(image.style, { position: "fixed", inset: "0", zIndex: "1", width: "100%", height: "100%", objectFit: "contain" });
    document.body.append(image);
  }
  return () => image.remove();
}
