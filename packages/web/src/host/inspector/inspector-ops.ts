import { op, string } from '../bridge/op.js';

export const inspectorOps = {
  isInspected: op([], (page) => page.tab.embedder.inspection !== undefined),
  /** Takes an `InspectionNote` as JSON. */
  inspection: op([string], (page, json) => page.tab.embedder.inspection?.(JSON.parse(json))),
};
