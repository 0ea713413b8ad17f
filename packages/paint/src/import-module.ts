/** A program that bundles this package as a script, where there is no `import()`, supplies its own. */
export const importModule = (url: string): Promise<unknown> => import(url);
