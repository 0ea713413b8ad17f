import type { Compound } from '../selectors/selector.js';

/** Something that an element must have for a selector to match it. */
export interface SubjectKey {
  readonly kind: 'id' | 'class' | 'tag' | 'attribute';
  readonly name: string;
}

/** Sheets have many rules for `:root`, which are filed as if that were the root element's name. */
export const ROOT_KEY: SubjectKey = { kind: 'tag', name: ':root' };

/** An element that matches the compound has at least one of these keys. Null if it need have none. */
export function subjectKeys({ id, classes, lowerName, others }: Compound): SubjectKey[] | null {
  if (id) return [{ kind: 'id', name: id }];
  if (classes.length > 0) return [{ kind: 'class', name: classes[classes.length - 1] }];
  if (lowerName) return [{ kind: 'tag', name: lowerName }];
  for (const simple of others) {
    if (simple.kind === 'attribute') {
      const { lowerName: name, operator, ignoreCase, value } = simple;
      const isClass = name === 'class' && operator === '~=' && ignoreCase === 'never';
      return [isClass ? { kind: 'class', name: value } : { kind: 'attribute', name }];
    }
    const keys = simple.kind === 'is' ? simple.list.map(({ subject }) => subjectKeys(subject)) : [null];
    if (keys.every((key) => key !== null)) return keys.flat();
  }
  return null;
}
