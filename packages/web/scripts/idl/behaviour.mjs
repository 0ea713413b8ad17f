import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

function membersOf(declaration) {
  const members = new Set();
  for (const member of declaration.members) {
    const named = ts.isConstructorDeclaration(member)
      ? member.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, member))
      : [member];
    for (const each of named) {
      const flags = ts.getCombinedModifierFlags(each);
      if (flags & (ts.ModifierFlags.Private | ts.ModifierFlags.Protected) || !each.name?.text) continue;
      members.add(flags & ts.ModifierFlags.Static ? `static ${each.name.text}` : each.name.text);
    }
  }
  return members;
}

/**
 * Finds the exported classes that give interfaces their behaviour. `XImpl` is the class of interface `X`. A class with
 * the tag `@idl X Y` is a part whose members are copied to the classes of `X` and `Y`.
 */
export function readBehaviour(folder) {
  const classes = new Map();
  const files = fs.readdirSync(folder, { recursive: true }).sort();
  for (const file of files.filter((name) => name.endsWith('.ts') && !name.startsWith('generated'))) {
    const text = fs.readFileSync(path.join(folder, file), 'utf8');
    const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
    for (const declaration of statements.filter(ts.isClassDeclaration)) {
      const tag = ts.getJSDocTags(declaration).find(({ tagName }) => tagName.text === 'idl');
      classes.set(declaration.name.text, {
        name: declaration.name.text,
        file,
        members: membersOf(declaration),
        base: declaration.heritageClauses?.[0].types[0].expression.text,
        targets: tag?.comment.split(/\s+/) ?? [],
      });
    }
  }
  const primaries = new Map();
  const partials = new Map();
  for (const found of classes.values()) {
    for (const target of found.targets) partials.set(target, [...(partials.get(target) ?? []), found]);
    if (!/.Impl$/.test(found.name)) continue;
    primaries.set(found.name.slice(0, -4), found);
    for (let base = classes.get(found.base); base; base = classes.get(base.base)) {
      for (const member of base.members) found.members.add(member);
    }
  }
  return { primaries, partials };
}
