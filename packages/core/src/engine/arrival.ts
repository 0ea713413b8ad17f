// Whether typed text has arrived.
import { children, type Dom, inputType, isText, type NodeId } from '@lb/dom';
import { contentOf, fieldsIn, isControl, secretOf } from './fields.js';
import type { Of, Plan } from './plan.js';

const VALUE_SHOWN = 80;
/** An editor may draw only what is near its caret. */
const WORDS_CHECKED_IN = 80;
/** The parts of a date field go back to such as `yyyy`. */
const LONGEST_PLACEHOLDER = 4;

/** Without the parts that cannot be edited, such as a placeholder. */
function editableText(dom: Dom, root: NodeId): string {
  let text = '';
  for (const ahead = [root]; ahead.length > 0; ) {
    const node = ahead.pop() as NodeId;
    if (isText(dom, node)) text += dom.data(node);
    else if (dom.isElement(node) && dom.attribute(node, 'contenteditable') !== 'false')
      for (const child of children(dom, node).reverse()) ahead.push(child);
  }
  return text;
}

/** Letters and digits, which are what masks and formatters leave as it is. */
const gist = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function holdsInOrder(text: string, wanted: string): boolean {
  let found = 0;
  for (let at = 0; at < text.length && found < wanted.length; at++) if (text[at] === wanted[found]) found++;
  return found === wanted.length;
}

/** The words of the last line that an editor leaves as they are: not mentions, commands, links, emoji or signs like (c). */
function plainWords(text: string): string[] {
  const tokens = text
    .slice(text.lastIndexOf('\n') + 1)
    .slice(-WORDS_CHECKED_IN)
    .split(/\s+/);
  return tokens
    .flatMap((token) => (/[:@/\\[\]<&]|^\(\w+\)/.test(token) ? [] : (token.match(/\p{L}{2,}/gu) ?? [])))
    .map(gist);
}

/** Pages reformat what is typed, move it to other fields or send it off, so each of those counts as its arrival. */
export function verifying(
  dom: Dom,
  field: NodeId,
  face: NodeId,
  { text, clear, submit }: Omit<Of<'type'>, 'kind'>,
): Plan['verify'] {
  const read = () => contentOf(dom, field) + (face ? contentOf(dom, face) : '');
  const before = read();
  const wanted = gist(text);
  const isSent = submit || (/[\r\n]/.test(text) && !inputType(dom, field));
  const replaced = clear && !face && !isControl(dom, field) ? gist(editableText(dom, field)) : '';
  return (after, changes) => {
    if (after.dom !== dom || !dom.isElement(field) || !dom.isConnected(field)) return;
    const mustBeGone = replaced.length > LONGEST_PLACEHOLDER && !wanted.includes(replaced);
    if (mustBeGone && gist(editableText(dom, field)).includes(replaced))
      throw after.refuse('NOT_TYPED', field, 'kept its old text');
    if (text.trim() === '') return;
    const now = read();
    const holdsWords = (shown: string) => plainWords(text).every((word) => gist(shown).includes(word));
    const isKept =
      isControl(dom, field) && !face
        ? isSent || holdsInOrder(gist(now), wanted)
        : submit || holdsWords(now + changes.text);
    if (isKept && (now !== before || (clear && gist(now).includes(wanted)))) return;
    // What is sent off may leave no trace, and what is drawn on a canvas cannot be read.
    if ((isSent && isKept && wanted !== '') || (face && after.holds(face, 'canvas'))) return;
    const values = fieldsIn(dom, dom.owner(field)).map((each) =>
      each === field && now === before ? '' : contentOf(dom, each),
    );
    if (wanted !== '' && (gist(values.join('')).includes(wanted) || gist(changes.text).includes(wanted))) return;
    const shown = secretOf(after, field) || face ? '' : `, and holds ${JSON.stringify(now.slice(0, VALUE_SHOWN))}`;
    throw after.refuse('NOT_TYPED', field, `did not take ${now === before ? 'the' : 'all of the'} text${shown}`);
  };
}
