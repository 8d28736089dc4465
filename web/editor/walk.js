// Goes through a file's values together with what describes them.

import { rewrite } from "./json-edit.js";
import { find, parse } from "./json-parse.js";
import { relative, resolve } from "./values.js";

/** @typedef {import("./types").Form} Form */
/** @typedef {import("./types").Forms} Forms */
/** @typedef {import("./types").Span} Span */
/** @typedef {(span: Span, form: Form, parent?: Span) => void} Visit */

/**
 * The members that an object of some form may have, if they are fixed.
 * @param {Forms} forms
 * @param {Form} form
 */
export const membersOf = (forms, form) => (form.kind === "components" || form.kind === "firings" || form.kind === "config" ? forms[form.kind] : form.fields);

/**
 * @param {Forms} forms
 * @param {Form | undefined} form
 * @param {string | number} step
 */
export function formAt(forms, form, step) {
  if (!form || form.item) return form?.item;
  return typeof step === "number" ? form : membersOf(forms, form)?.find(({ name }) => name?.toLowerCase() === step.toLowerCase());
}

/**
 * @param {Forms} forms
 * @param {Span | undefined} span
 * @param {Form | undefined} form
 * @param {Visit} visit
 * @param {Span} [parent]
 */
export function walk(forms, span, form, visit, parent) {
  if (!span || !form) return;
  if (span.key?.toLowerCase() !== "expression" && span.items?.length === 1 && span.items[0].key?.toLowerCase() === "expression") {
    return visit(span.items[0], { kind: "expression" }, span);
  }
  visit(span, form, parent);
  span.items?.forEach((item, i) => walk(forms, item, form.kind === "point" ? { kind: "number" } : formAt(forms, form, item.key ?? i), visit, span));
}

/**
 * Walks the components of an entity or a prefab, and those of its children.
 * @param {Forms} forms
 * @param {Span} entity
 * @param {Visit} visit
 */
export function walkFamily(forms, entity, visit) {
  walk(forms, find(entity, ["components"]), { kind: "components" }, visit);
  for (const child of find(entity, ["children"])?.items ?? []) walkFamily(forms, child, visit);
}

/**
 * Mends the paths in a value that goes from one file to another.
 * @param {Forms} forms
 * @param {string} text The value's.
 * @param {Form | undefined} form With none, it is an entity.
 * @param {string} from
 * @param {string} to
 */
export function rebase(forms, text, form, from, to) {
  /** @type {{span: Span, to: string}[]} */
  const changes = [];
  /** @type {Visit} */
  const visit = (span, { kind }) => {
    if (kind === "file" && span.value && typeof span.value === "string") changes.push({ span, to: relative(to, resolve(from, span.value)) });
  };
  if (resolve(from, ".") === resolve(to, ".")) return text;
  if (form) walk(forms, parse(text), form, visit);
  else walkFamily(forms, parse(text), visit);
  return rewrite(text, changes);
}
