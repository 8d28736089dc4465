/**
 * Says how to write what was typed in a field, or returns "" if it is well formed.
 * @param {string} kind The field's kind.
 * @param {string} typed
 */
export function syntaxHint(kind, typed) {
  const text = typed.trim();
  if (kind === "text" || kind === "flag" || !text || isJSON(text)) return "";
  if (kind === "number") {
    const meant = Number(text.replace(",", "."));
    return Number.isFinite(meant) ? `write the number as ${meant}` : "write a number such as 12.5, or an expression in double quotes";
  }
  if (kind === "list" && !text.includes("{")) {
    const items = text.replace(/[[\]"']/g, "").split(",").map((item) => item.trim()).filter(Boolean);
    return `write the list as [${items.map((item) => (isJSON(item) ? item : JSON.stringify(item))).join(", ")}]`;
  }
  return 'write it as in a scene file: "text" in double quotes, a list as [1, 2], and an object as {"x": 1, "y": 2}';
}

/** @param {string} text */
function isJSON(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
