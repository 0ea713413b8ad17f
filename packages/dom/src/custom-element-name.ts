// An entry of its own, so that code in a script engine can have this without the arena.
const RESERVED = /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

/** https://html.spec.whatwg.org/#valid-custom-element-name */
export function isCustomElementName(name: string): boolean {
  return name.includes('-') && /^[a-z][^A-Z\0\t\n\f\r />]*$/.test(name) && !RESERVED.test(name);
}
