// The methods that lb answers without doing anything, and those that it refuses with a reason.
import type { Method } from './types.js';

type Table = readonly (readonly [reason: string, methods: readonly Method[]])[];

/** Settings that could change nothing here, by why that is so. */
export const ACCEPTED: Table = [
  [
    'Pictures have no overlays, scrollbars, pinch zoom or other fonts',
    [
      'DOM.hideHighlight',
      'DOM.highlightNode',
      'DOM.highlightRect',
      'Emulation.resetPageScaleFactor',
      'Emulation.setEmulatedOSTextScale',
      'Emulation.setScrollbarsHidden',
      'Overlay.disable',
      'Overlay.enable',
      'Overlay.hideHighlight',
      'Overlay.highlightNode',
      'Overlay.highlightRect',
      'Overlay.setShowViewportSizeOnResize',
      'Page.setFontFamilies',
    ],
  ],
  ['Every page is always in front and has the focus', ['Emulation.setFocusEmulationEnabled', 'Page.bringToFront']],
  [
    'Pages have no prerendering, idle detection, Bluetooth or WebMCP',
    [
      'DeviceAccess.disable',
      'DeviceAccess.enable',
      'Emulation.clearIdleOverride',
      'Emulation.setIdleOverride',
      'Page.setPrerenderingAllowed',
      'WebMCP.disable',
      'WebMCP.enable',
    ],
  ],
  [
    'Scripts never pause, and stacks have no asynchronous part',
    [
      'Debugger.setAsyncCallStackDepth',
      'Debugger.setBlackboxPatterns',
      'Debugger.setBreakpointsActive',
      'Debugger.setSkipAllPauses',
      'Network.setAttachDebugStack',
      'Runtime.setAsyncCallStackDepth',
      'Runtime.setMaxCallStackSizeToCapture',
    ],
  ],
  [
    'The domain has no events to send here',
    [
      'Accessibility.disable',
      'Accessibility.enable',
      'CSS.disable',
      'CSS.enable',
      'DOMSnapshot.disable',
      'DOMSnapshot.enable',
      'DOMStorage.disable',
      'DOMStorage.enable',
      'HeapProfiler.disable',
      'HeapProfiler.enable',
      'Inspector.disable',
      'Inspector.enable',
      'Log.startViolationsReport',
      'Log.stopViolationsReport',
      'Profiler.disable',
      'Profiler.enable',
      'ServiceWorker.disable',
      'ServiceWorker.enable',
      'Security.disable',
      'Security.enable',
    ],
  ],
];

const USE_CHROMIUM = 'use Chromium for this';

/** Work that lb cannot do, by the error that says so. */
export const REFUSED: Table = [
  ['lb draws no frames but those that are asked for: use Page.captureScreenshot', ['HeadlessExperimental.beginFrame']],
  [
    `lb cannot pause a script: look at its state with Runtime.evaluate, or ${USE_CHROMIUM}`,
    [
      'DOMDebugger.setDOMBreakpoint',
      'DOMDebugger.setEventListenerBreakpoint',
      'DOMDebugger.setXHRBreakpoint',
      'Debugger.continueToLocation',
      'Debugger.evaluateOnCallFrame',
      'Debugger.getPossibleBreakpoints',
      'Debugger.pause',
      'Debugger.resume',
      'Debugger.setBreakpoint',
      'Debugger.setBreakpointByUrl',
      'Debugger.setInstrumentationBreakpoint',
      'Debugger.stepInto',
      'Debugger.stepOut',
      'Debugger.stepOver',
    ],
  ],
  [
    `lb cannot profile scripts or walk their heap: Performance.getMetrics and Tracing give times and sizes, or ${USE_CHROMIUM}`,
    [
      'CSS.startRuleUsageTracking',
      'HeapProfiler.takeHeapSnapshot',
      'Profiler.getBestEffortCoverage',
      'Profiler.setSamplingInterval',
      'Profiler.start',
      'Profiler.startPreciseCoverage',
      'Runtime.globalLexicalScopeNames',
      'Runtime.queryObjects',
    ],
  ],
];

const byMethod = (table: Table) =>
  new Map<string, string>(table.flatMap(([reason, methods]) => methods.map((method) => [method, reason] as const)));

export const acceptedMethods = byMethod(ACCEPTED);
export const refusedMethods = byMethod(REFUSED);
