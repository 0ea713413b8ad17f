import path from 'node:path';

/** Where fonts are installed for all users. */
export const FONT_FOLDERS: readonly string[] = [
  '/usr/share/fonts',
  '/usr/local/share/fonts',
  '/System/Library/Fonts',
  '/Library/Fonts',
  path.join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts'),
];
