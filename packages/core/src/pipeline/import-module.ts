/** In a file of its own, so that a bundle which cannot `import()` may leave it out. */
export const importModule = (url: string): Promise<{ default?: unknown }> => import(url);
