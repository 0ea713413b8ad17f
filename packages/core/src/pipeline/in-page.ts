// It is sent to the page as text, so it may use nothing outside itself.
import type { Rule } from './rules.js';

/** An error, such as a bad selector, is reported as the page's own would be. */
export function installRules(rules: readonly Rule[]): void {
  const all = (selector?: string) => (selector ? [...document.querySelectorAll<HTMLInputElement>(selector)] : []);
  const isHidden = (element: Element) =>
    getComputedStyle(element).display === 'none' || getComputedStyle(element).visibility !== 'visible';
  const hide = (element: HTMLElement) => element.style.setProperty('display', 'none', 'important');
  const show = (element: HTMLElement) => {
    element.hidden = false;
    element.removeAttribute('aria-hidden');
    element.style.removeProperty('display');
    for (const display of ['revert', 'block'])
      if (getComputedStyle(element).display === 'none') element.style.setProperty('display', display, 'important');
    if (isHidden(element)) element.style.setProperty('visibility', 'visible', 'important');
  };
  const change = ({ selector, text, value, attributes }: NonNullable<Rule['set']>) => {
    for (const element of all(selector)) {
      if (text !== undefined) element.textContent = text;
      if (value !== undefined) element.value = value;
      for (const [name, each] of Object.entries(attributes ?? {})) {
        if (each === null) element.removeAttribute(name);
        else element.setAttribute(name, each);
      }
    }
  };
  const install = ({ on = 'click', ...rule }: Rule) => {
    const apply = (event: Event) => {
      if (on === 'submit' || (on === 'click' && (event.currentTarget as Element).matches('a, button')))
        event.preventDefault();
      all(rule.hide).forEach(hide);
      all(rule.show).forEach(show);
      for (const element of all(rule.toggle)) (isHidden(element) ? show : hide)(element);
      if (rule.set) change(rule.set);
    };
    for (const element of all(rule.selector)) element.addEventListener(on === 'hover' ? 'mouseenter' : on, apply);
  };
  try {
    rules.forEach(install);
  } catch (error) {
    reportError(new Error(`a rule failed: ${(error as Error).message}`));
  }
}
