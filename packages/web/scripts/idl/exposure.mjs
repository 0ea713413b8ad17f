// What is exposed without a class of its own, because its IDL says all there is to say.

/** Events that only carry what their init dictionary gave them. */
export const DATA_EVENTS = new Set(
  `AnimationEvent AnimationPlaybackEvent ClipboardEvent CloseEvent CommandEvent DragEvent ErrorEvent FocusEvent
  FormDataEvent HashChangeEvent IDBVersionChangeEvent MediaQueryListEvent PageTransitionEvent PopStateEvent
  ProgressEvent PromiseRejectionEvent SecurityPolicyViolationEvent SubmitEvent ToggleEvent TransitionEvent
  DeviceMotionEvent DeviceOrientationEvent TaskPriorityChangeEvent TrackEvent
  NavigationCurrentEntryChangeEvent TextUpdateEvent CharacterBoundsUpdateEvent`.split(/\s+/),
);

/**
 * The specs whose event handlers and reflected attributes are exposed. Others are left out because sites take them as
 * a sign of the feature: `ontouchstart`, for one, makes them serve a page for phones.
 */
const SUPPORTED_SPECS = new Set(
  `html dom SVG mathml-core wai-aria pointerevents uievents css-animations css-transitions css-shadow css-shadow-parts
  cssom cssom-view selection-api xhr FileAPI IndexedDB websockets web-animations css-font-loading clipboard-apis
  cookiestore service-workers css-masking filter-effects svg-paths svg-animations permissions edit-context scheduling-apis webaudio notifications
  mediacapture-streams entries-api fullscreen speech-api`.split(/\s+/),
);

export const isInSupportedSpec = (node) => SUPPORTED_SPECS.has(node.spec);

export function hasNoBehaviourOfItsOwn(definition) {
  const isElement = /^(HTML|SVG|MathML)\w*Element$/.test(definition.name) && isInSupportedSpec(definition);
  return (
    isElement ||
    DATA_EVENTS.has(definition.name) ||
    ['NodeFilter', 'HTMLDocument', 'XMLDocument', 'SVGUnitTypes'].includes(definition.name)
  );
}
