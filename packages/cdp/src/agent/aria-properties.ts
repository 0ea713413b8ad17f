// What Chrome's accessibility tree tells of an element beyond what lb's own reading needs.
import type { Dom } from '@lb/dom';
import type { ExposedNode } from '@lb/semantic';

const ORIENTATIONS = new Map([
  ...['listbox', 'menu', 'scrollbar', 'tree'].map((role) => [role, 'vertical'] as const),
  ...['menubar', 'separator', 'slider', 'tablist', 'toolbar'].map((role) => [role, 'horizontal'] as const),
]);
const LIVE_ROLES = new Map(Object.entries({ alert: 'assertive', log: 'polite', status: 'polite' }));
const MULTISELECTABLE = /^(grid|listbox|tablist|tree|treegrid)$/;
const TEXT_BOXES = /^(searchbox|textbox)$/;

const textOf = ({ role, name, children }: ExposedNode): string =>
  role === 'statictext' || role === 'linebreak' ? name : children.map(textOf).join('');

export function withAriaProperties(dom: Dom, exposed: ExposedNode): ExposedNode {
  const { node, role, properties, value, children, isAnonymous } = exposed;
  if (isAnonymous || role === 'none' || !dom.isElement(node)) return exposed;
  const aria = (name: string) => dom.attribute(node, `aria-${name}`) || undefined;
  const live = aria('live')?.replace(/^off$/, '') ?? LIVE_ROLES.get(role);
  const isMultiple =
    aria('multiselectable') === 'true' || (dom.tag(node) === 'select' && dom.hasAttribute(node, 'multiple'));
  const isRich = properties.editable === 'richtext';
  const more = {
    autocomplete: aria('autocomplete')?.replace(/^none$/, '') || undefined,
    busy: aria('busy') === 'true' || undefined,
    keyshortcuts: aria('keyshortcuts'),
    live: live || undefined,
    atomic: live ? (aria('atomic') ?? `${role === 'alert' || role === 'status'}`) === 'true' : undefined,
    relevant: live ? (aria('relevant') ?? 'additions text') : undefined,
    multiline: TEXT_BOXES.test(role)
      ? (properties.multiline ?? (aria('multiline') ?? `${isRich}`) === 'true')
      : undefined,
    multiselectable: MULTISELECTABLE.test(role) || isMultiple ? isMultiple : undefined,
    orientation: aria('orientation') ?? ORIENTATIONS.get(role),
    roledescription: role === 'generic' ? undefined : aria('roledescription'),
    valuetext: aria('valuetext'),
  };
  const given = Object.entries(more).flatMap(([name, each]) => (each === undefined ? [] : [[name, each] as const]));
  // A field's text is in an editor of its own inside it.
  const part = (fields: Partial<ExposedNode>) => ({
    node,
    isAnonymous: true,
    role: 'generic',
    name: '',
    properties: {},
    children: [],
    ...fields,
  });
  const isField = properties.editable === 'plaintext' && TEXT_BOXES.test(role);
  const inner = isField
    ? [part({ children: value ? [part({ role: 'statictext', name: `${value}` })] : [] })]
    : children;
  return {
    ...exposed,
    properties: { ...properties, ...Object.fromEntries(given) },
    value: value ?? ((isRich || TEXT_BOXES.test(role)) && !isField ? textOf(exposed) || undefined : undefined),
    children: inner,
  };
}
