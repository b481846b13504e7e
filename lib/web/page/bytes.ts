// Conversions between bytes and text.

import type { Bytes } from "./engine/protocol";

export function encode(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function decode(bytes: Bytes): string {
  return new TextDecoder().decode(bytes);
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
}

const digits85 =
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;.=>?@^_`{|}~";

/** Undoes `packed` in assemble.py. Five digits hold four bytes. */
export function fromBase85(text: string): Bytes {
  const values = Uint8Array.from({ length: 128 }, (_, c) =>
    digits85.indexOf(String.fromCharCode(c)),
  );
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let at = 1, place = 0; at < text.length; place += 4) {
    let word = 0;
    for (const end = at + 5; at < end; ++at) word = 85 * word + (values[text.charCodeAt(at)] ?? 0);
    words.setUint32(place, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}
