// Solves flex lines with Yoga, for comparison with the built-in solver.
import { createLayout } from '@lb/layout';
import { loadYogaSolver } from '@lb/layout/yoga';

const flexSolver = await loadYogaSolver();

export default { createLayout: (dom, document, styles) => createLayout(dom, document, styles, { flexSolver }) };
