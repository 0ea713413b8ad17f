// Turns parsed IDL into the records that src/guest/bindings/spec.ts declares.
import { DATA_EVENTS, isInSupportedSpec } from './exposure.mjs';
import { extended } from './read.mjs';
import { reflectionOf } from './reflection.mjs';

const ALIASES = {
  SVGPoint: 'DOMPoint',
  SVGMatrix: 'DOMMatrix',
  SVGRect: 'DOMRect',
  CSSOMString: 'DOMString',
  'unrestricted float': 'unrestricted double',
  float: 'double',
};

function typeOf(type, context, holder = type) {
  const inner = innerTypeOf(type, context, holder);
  return type.nullable ? ['nullable', inner] : inner;
}

function innerTypeOf(type, context, holder) {
  const has = (name) => extended(type, name) || extended(holder, name);
  if (type.union) {
    const members = type.idlType.map((each) => typeOf(each, context));
    const flat = members.flatMap((each) => (each[0] === 'union' ? each.slice(1) : [each]));
    const kept = flat.filter((each) => !/^Trusted/.test(each));
    // Where several trusted types fit, or a function does too, they are taken as the strings that they convert to.
    if (flat.length === 2 && kept.length === 1) return ['trusted', kept[0], flat.find((each) => each !== kept[0])];
    return kept.length === 1 ? kept[0] : ['union', ...kept];
  }
  if (type.generic === 'Promise') return 'any';
  if (type.generic)
    return [type.generic === 'record' ? 'record' : 'sequence', ...type.idlType.map((each) => typeOf(each, context))];
  const name = ALIASES[type.idlType] ?? type.idlType;
  const defined = context.idl.types.get(name);
  if (defined?.node.type === 'typedef') return typeOf(defined.node.idlType, context, holder);
  if (defined) context.used.add(name);
  if (has('LegacyNullToEmptyString')) return 'NullToEmptyString';
  return has('EnforceRange') ? ['enforced', name] : has('Clamp') ? ['clamped', name] : name;
}

/** An absent default is left out; `{}` is what converting undefined gives anyway. */
function defaultOf({ default: given }) {
  if (!given || given.type === 'dictionary') return {};
  const values = { null: null, sequence: [], number: Number(given.value) };
  return { fallback: given.type in values ? values[given.type] : given.value };
}

function overloadOf({ arguments: list }, context) {
  return list.map((argument) => ({
    type: typeOf(argument.idlType, context, argument),
    optional: argument.optional || undefined,
    variadic: argument.variadic || undefined,
    convertsUndefined: argument.default?.type === 'dictionary' || undefined,
    ...defaultOf(argument),
  }));
}

function dictionaryMembers(name, context) {
  const { parent, members } = context.idl.types.get(name);
  return [
    ...(parent ? dictionaryMembers(parent, context) : []),
    ...members.toSorted((a, b) => (a.name < b.name ? -1 : 1)),
  ];
}

export function describeType(name, context) {
  const { node } = context.idl.types.get(name);
  if (node.type === 'enum') return { kind: 'enum', values: node.values.map(({ value }) => value) };
  if (node.type !== 'dictionary') return { kind: node.type };
  const members = dictionaryMembers(name, context).map((member) => ({
    name: member.name,
    type: typeOf(member.idlType, context, member),
    required: member.required || undefined,
    convertsUndefined: member.default?.type === 'dictionary' || undefined,
    ...defaultOf(member),
  }));
  return { kind: 'dictionary', members };
}

/** What an event's attributes are when its init dictionary does not say. */
function eventDefaults({ name, members }, context) {
  const init = members.find(({ type }) => type === 'constructor')?.arguments[1]?.idlType.idlType;
  if (!name.endsWith('Event') || !context.idl.types.has(init)) return {};
  const entries = dictionaryMembers(init, context).map((member) => [member.name, defaultOf(member).fallback ?? null]);
  return Object.fromEntries(entries.filter(([key]) => members.some((member) => member.name === key)));
}

function describeAttribute(definition, member, hasBehaviour, context) {
  const isGenerated = !hasBehaviour && isInSupportedSpec(member);
  const handler = isGenerated && /EventHandler$/.test(member.idlType.idlType) ? true : undefined;
  const reflect = isGenerated ? reflectionOf(definition.name, member) : undefined;
  if (!hasBehaviour && !handler && !reflect) return undefined;
  return {
    name: member.name,
    type: member.readonly || handler ? undefined : typeOf(member.idlType, context, member),
    handler,
    reflect,
    putForwards: extended(member, 'PutForwards'),
    replaceable: extended(member, 'Replaceable'),
  };
}

function specialsOf({ members, node }, has) {
  const special = (kind, type) =>
    members.find((member) => member.special === kind && member.arguments?.[0].idlType.idlType === type);
  const declaration = members.find(({ type }) => ['iterable', 'async_iterable', 'setlike', 'maplike'].includes(type));
  const stringifier = members.find((member) => member.special === 'stringifier');
  return {
    indexed: special('getter', 'unsigned long') && has('length') ? true : undefined,
    overridesBuiltIns: extended(node, 'LegacyOverrideBuiltIns'),
    hidesNames: extended(node, 'LegacyUnenumerableNamedProperties'),
    iterable: declaration?.type === 'iterable' ? ['value', 'pair'][declaration.idlType.length - 1] : declaration?.type,
    isReadOnly: declaration?.readonly || undefined,
    stringifier: stringifier && (stringifier.name || 'toString'),
  };
}

/** An `InterfaceSpec` with those members that `classes` implement or that need no behaviour. */
export function describeInterface(definition, classes, context) {
  const { name, node } = definition;
  const defaults = eventDefaults(definition, context);
  const has = (member) => classes.some(({ members }) => members.has(member));
  const spec = { kind: node.type, constants: {}, attributes: [], operations: [], unscopables: [], defaults };
  for (const member of definition.members) {
    if (member.type === 'const') spec.constants[member.name] = Number(member.value.value);
    if (member.type === 'constructor' && !extended(member, 'HTMLConstructor')) {
      const canConstruct = classes.length > 0 || DATA_EVENTS.has(name);
      if (canConstruct) spec.constructors = [...(spec.constructors ?? []), overloadOf(member, context)];
    } else if (member.type === 'constructor') spec.isHtmlConstructor = true;
    if (!member.name || !['attribute', 'operation'].includes(member.type) || node.type === 'callback interface')
      continue;

    const isStatic = member.special === 'static' || node.type === 'namespace' || undefined;
    // One method makes all of `CSS.px` and its kin.
    const via = name === 'CSS' && member.spec === 'css-typed-om' ? 'unitValue' : undefined;
    const hasBehaviour = via || has(isStatic ? `static ${member.name}` : member.name) || member.name in defaults;
    const flags = { isStatic, unforgeable: extended(member, 'LegacyUnforgeable') };
    const attribute = member.type === 'attribute' && describeAttribute(definition, member, hasBehaviour, context);
    if (attribute) spec.attributes.push({ ...attribute, ...flags });
    else if (member.type === 'operation' && hasBehaviour) {
      const isSame = (other) => other.name === member.name && other.isStatic === isStatic;
      const isAsync = member.idlType.generic === 'Promise' || undefined;
      if (!spec.operations.some(isSame))
        spec.operations.push({ name: member.name, overloads: [], isAsync, via, ...flags });
      spec.operations.find(isSame).overloads.push(overloadOf(member, context));
    } else {
      context.missing.add(`${name}.${member.name}`);
      continue;
    }
    context.implemented.add(member.name);
    if (extended(member, 'Unscopable')) spec.unscopables.push(member.name);
  }
  const factory = node.extAttrs.find((attribute) => attribute.name === 'LegacyFactoryFunction');
  if (factory && has('static legacyFactory'))
    spec.factory = { name: factory.rhs.value, overload: overloadOf(factory, context) };
  spec.aliases = [extended(node, 'LegacyWindowAlias') ?? [], spec.factory?.name ?? []]
    .flat()
    .filter((alias) => !context.exposed.has(alias));
  return { ...spec, ...specialsOf(definition, has) };
}
