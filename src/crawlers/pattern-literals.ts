/** Escaped signs are moved up by this much while operators are removed, so that they are not taken for any. */
const SET_ASIDE = 0x100;
const BREAK = "\n";

/** The texts that any match of a regular expression must hold. */
export function requiredLiterals(pattern: string): string[] {
  let flat = pattern.replace(/\\.|\[(?:\\.|[^\]])*\]/g, (found) =>
    /^\\\W/.test(found) ? String.fromCharCode(SET_ASIDE + found.charCodeAt(1)) : BREAK,
  );
  while (/\([^()]*\)/.test(flat)) flat = flat.replace(/\([^()]*\)/g, BREAK);
  if (flat.includes("|")) return [];
  return flat
    .replace(/.(?:[?*]|\{[^}]*\})/gs, BREAK)
    .split(/[\n^$.+?]/)
    .map((literal) => literal.replace(/[^ -~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - SET_ASIDE)));
}
