import { isIPv6 } from "node:net";
import { place, Region } from "../../bytes/window.js";
import { Numbering } from "../../common/collections.js";
import { networkOf } from "../../crawlers/addresses.js";
import { ipv6Groups } from "../../crawlers/networks.js";
import { ipv4At, ipv4Text, NOT_IPV4 } from "./address-text.js";
import { TupleTable } from "./tuple-table.js";

const WORDS = 4;
/** First words that no client's IPv6 address has. After them, the last word is an IPv4 address or a text's number. */
const IPV4 = -1;
const TEXT = -2;
const IPV4_NETWORKS = 2 ** 16;

export interface AddressList {
  words: Int32Array;
  /** Host names, and addresses with a part masked. */
  texts: string[];
}

/** Numbers addresses from 0. There can be millions, which as strings would take several times the memory. */
export class Addresses {
  private readonly table = new TupleTable(WORDS);
  private readonly texts = new Numbering<string>();
  private readonly networks = new Numbering<string | number>();

  get size(): number {
    return this.table.size;
  }

  numberOfIpv4(address: number): number {
    this.setMarkedKey(IPV4, address);
    return this.table.intern();
  }

  numberOf(text: string): number {
    this.setKeyFor(text);
    return this.table.intern();
  }

  /** `NONE` for an address that has no number. */
  find(text: string): number {
    this.setKeyFor(text);
    return this.table.find();
  }

  /** Takes in another table's addresses, and gives each one's number here. */
  addAll({ words, texts }: AddressList): Int32Array {
    const numbers = new Int32Array(words.length / WORDS);
    for (let at = 0; at < words.length; at += WORDS) {
      for (let i = 0; i < WORDS; i++) this.table.key[i] = words[at + i];
      if (words[at] === TEXT) this.table.key[WORDS - 1] = this.texts.numberOf(texts[words[at + WORDS - 1]]);
      numbers[at / WORDS] = this.table.intern();
    }
    return numbers;
  }

  toList(): AddressList {
    return { words: this.table.toArray(), texts: this.texts.values };
  }

  textOf(number: number): string {
    const [first, last] = [this.table.valueAt(number, 0), this.table.valueAt(number, WORDS - 1)];
    if (first === IPV4) return ipv4Text(last);
    if (first === TEXT) return this.texts.values[last];
    const words = Array.from({ length: WORDS }, (_, i) => this.table.valueAt(number, i));
    const groups = words.flatMap((word) => [word >>> 16, word & 0xffff]).map((group) => group.toString(16));
    // A URL writes an address in its shortest form.
    return new URL(`http://[${groups.join(":")}]`).hostname.slice(1, -1);
  }

  /** Equal for the addresses of one /16, one IPv6 /32 or one domain. */
  networkOf(number: number): number {
    const first = this.table.valueAt(number, 0);
    if (first === IPV4) return this.table.valueAt(number, WORDS - 1) >>> 16;
    return IPV4_NETWORKS + this.networks.numberOf(first === TEXT ? networkOf(this.textOf(number)) : first);
  }

  /** Equal for the addresses of one /24; null if it is not IPv4. */
  ipv4BlockOf(number: number): number | null {
    return this.table.valueAt(number, 0) === IPV4 ? this.table.valueAt(number, WORDS - 1) >>> 8 : null;
  }

  private setKeyFor(text: string): void {
    const ipv4 = ipv4At(Region.Text, place(Region.Text, text));
    if (ipv4 !== NOT_IPV4) this.setMarkedKey(IPV4, ipv4);
    else if (!isIPv6(text) || /^ffff:|%/i.test(text)) this.setMarkedKey(TEXT, this.texts.numberOf(text));
    else {
      const groups = ipv6Groups(text);
      for (let i = 0; i < WORDS; i++) this.table.key[i] = Number.parseInt(groups[2 * i] + groups[2 * i + 1], 16);
    }
  }

  private setMarkedKey(mark: number, value: number): void {
    const { key } = this.table;
    key[0] = mark;
    key[1] = key[2] = 0;
    key[WORDS - 1] = value;
  }
}
