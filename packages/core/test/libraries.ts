import { readFileSync } from 'node:fs';

const read = (file) => readFileSync(new URL(`../node_modules/${file}`, import.meta.url), 'utf8');

/** Routes for the real builds. */
export const LIBRARIES = {
  '/react.js': read('react/umd/react.production.min.js'),
  '/react-dom.js': read('react-dom/umd/react-dom.production.min.js'),
  '/vue.js': read('vue/dist/vue.global.prod.js'),
};

export const REACT = '<script src=/react.js></script><script src=/react-dom.js></script>';
