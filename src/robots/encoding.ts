const UNRESERVED = /[\w.~-]/;

/** Percent-encodes the bytes that cannot stand in a URL and writes every escape in upper case, for paths and patterns alike. */
export function encodePath(latin1: string): string {
  return latin1.replace(/%[0-9a-f]{2}|[^!-~]/gi, (found) =>
    (found.length === 1 ? `%${found.charCodeAt(0).toString(16).padStart(2, "0")}` : found).toUpperCase(),
  );
}

/** Turns `%7E` into `~`. RFC 9309 asks for this and Google does not do it, so both count as readings. */
export function decodeUnreserved(encoded: string): string {
  return encoded.replace(/%([2-7][0-9A-F])/g, (found, hex: string) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return UNRESERVED.test(character) ? character : found;
  });
}
