import fs from 'node:fs';
import path from 'node:path';
import { decodeTextFile, LbError } from '@lb/core';

export interface Skill {
  /** What follows the slash. */
  name: string;
  description: string;
  instructions: string;
}

function readText(file: string): string {
  try {
    return decodeTextFile(fs.readFileSync(file)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new LbError('BAD_SKILL', `cannot read ${file}: ${(error as Error).message}`);
  }
}

async function readSkill(file: string): Promise<Skill> {
  const text = readText(file);
  const [, front = '', body = text] = /^\s*---[^\S\n]*\n(.*?)\n---[^\S\n]*(?:\n|$)(.*)/s.exec(text) ?? [];
  try {
    const { name = path.basename(path.dirname(path.resolve(file))), description = '' } =
      (await import('yaml')).parse(front) ?? {};
    return { name: `${name}`.replace(/\s+/g, '-'), description: `${description}`.trim(), instructions: body.trim() };
  } catch (error) {
    throw new LbError(
      'BAD_SKILL',
      `the front matter of ${file} is not YAML: ${(error as Error).message.split('\n')[0]}`,
    );
  }
}

/** Each `SKILL.md` in these folders or one level below. Of two with one name, the first counts. */
export async function loadSkills(folders: readonly string[]): Promise<Skill[]> {
  const files = folders
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => ['.', ...fs.readdirSync(folder).sort()].map((name) => path.join(folder, name, 'SKILL.md')))
    .filter((file) => fs.existsSync(file));
  const skills = await Promise.all(files.map(readSkill));
  return skills.filter((skill, index) => skills.findIndex(({ name }) => name === skill.name) === index);
}

/** Turns `/name and more` into the skill's instructions and the rest. Folders are read each time, so a new skill works at once. */
export async function expandCommand(text: string, folders: readonly string[]): Promise<string> {
  const [, name, rest] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  if (!name) return text;
  const skills = await loadSkills(folders);
  const skill = skills.find((each) => each.name === name);
  if (!skill)
    throw new LbError(
      'BAD_SKILL',
      `there is no skill /${name}${skills.length > 0 ? `, only /${skills.map((each) => each.name).join(', /')}` : ''}`,
    );
  if (!skill.instructions) throw new LbError('BAD_SKILL', `the skill /${name} has no instructions`);
  return `Follow this skill, "${name}":\n\n${skill.instructions}${rest ? `\n\nThe task: ${rest}` : ''}`;
}
