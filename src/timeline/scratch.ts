/**
 * Working memory for the row being judged, used again for the next. Fresh memory must be paged in and later collected,
 * which for large logs costs more than the arithmetic done in it. An array from here must not outlive its row.
 */

/** Enough for every array made about one request. Only what is used becomes real memory. */
const BYTES_PER_REQUEST = 96;
const MAX_BYTES = 2 ** 31;
const ALIGNMENT = 8;

let memory = new ArrayBuffer(0);
let used = 0;

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

/** An array of zeros. When the working memory is full or not open, it is an ordinary one. */
export function scratchArray<T extends { fill: (value: number) => T }>(type: ArrayType<T>, length: number): T {
  const offset = used;
  const size = Math.ceil((length * type.BYTES_PER_ELEMENT) / ALIGNMENT) * ALIGNMENT;
  if (offset + size > memory.byteLength) return new type(length);
  used += size;
  return new type(memory, offset, length).fill(0);
}

/** Gives back whatever `work` takes, so its result must hold no array. */
export function withTemporaryArrays<T>(work: () => T): T {
  const before = used;
  const result = work();
  used = before;
  return result;
}

/** Makes room for rows of up to this many requests; 0 frees it. */
export function openScratch(requests: number): void {
  memory = new ArrayBuffer(Math.min(MAX_BYTES, requests * BYTES_PER_REQUEST));
  used = 0;
}

export function startRow(): void {
  used = 0;
}
