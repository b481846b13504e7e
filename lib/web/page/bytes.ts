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
