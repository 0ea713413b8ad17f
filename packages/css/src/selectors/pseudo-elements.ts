const names = (list: string) => new Set(list.split(/\s+/));

/** These may also be written with one colon. */
export const LEGACY_PSEUDO_ELEMENTS = names('before after first-line first-letter');

const PLAIN = names(`before after first-line first-letter marker placeholder selection backdrop cue file-selector-button
  target-text spelling-error grammar-error search-text view-transition details-content picker-icon checkmark
  scroll-marker scroll-marker-group column`);
const FUNCTIONAL = names(`cue highlight picker scroll-button view-transition-group view-transition-group-children
  view-transition-image-pair view-transition-old view-transition-new`);
const USER_ACTIONS = names('hover active focus focus-visible focus-within');
const SCROLLBAR_STATES = names(`enabled disabled hover active horizontal vertical decrement increment start end
  double-button single-button no-button corner-present window-inactive`);
const STRUCTURAL = /^(nth-|first-|last-|only-|host)|^(root|empty|scope|has)$/;

export function isPseudoElement(name: string, functional: boolean): boolean {
  return functional ? FUNCTIONAL.has(name) : PLAIN.has(name) || name.startsWith('-webkit-');
}

export function allowsPseudoClass(pseudoElement: string, name: string): boolean {
  if (pseudoElement === 'slotted') return false;
  if (name === 'is' || name === 'where') return true;
  if (['part', 'details-content', 'picker'].includes(pseudoElement)) return !STRUCTURAL.test(name);
  if (pseudoElement === 'selection') return name === 'window-inactive';
  if (pseudoElement.startsWith('view-transition-')) return name === 'only-child';
  if (/^-webkit-(scrollbar|resizer)/.test(pseudoElement)) return name === 'not' || SCROLLBAR_STATES.has(name);
  if (pseudoElement.startsWith('scroll-'))
    return USER_ACTIONS.has(name) || /^(not|target-.*|(dis|en)abled)$/.test(name);
  const isControlPart = pseudoElement.startsWith('-webkit-') || ['file-selector-button', 'cue'].includes(pseudoElement);
  return isControlPart && (name === 'not' || USER_ACTIONS.has(name));
}

export function allowsPseudoElement(pseudoElement: string, name: string): boolean {
  if (name === 'part' || name === 'slotted') return false;
  if (['part', 'details-content', 'picker'].includes(pseudoElement)) return true;
  if (pseudoElement === 'slotted')
    return /^(before|after|marker|placeholder|file-selector-button|details-content)$/.test(name);
  if (pseudoElement === 'column') return name === 'scroll-marker';
  return (pseudoElement === 'before' || pseudoElement === 'after') && name === 'marker';
}
