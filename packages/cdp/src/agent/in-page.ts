// These are sent to a page as text, so each may use nothing outside itself.

type Area = 'localStorage' | 'sessionStorage';

export function storageItems(name: Area): [string, string][] {
  const area = window[name];
  const keys = Array.from({ length: area.length }, (_, index) => area.key(index) as string);
  return keys.map((key) => [key, area.getItem(key) as string]);
}

export const setStorageItem = (area: Area, key: string, value: string): void => window[area].setItem(key, value);
export const removeStorageItem = (area: Area, key: string): void => window[area].removeItem(key);
export const clearStorage = (area: Area): void => window[area].clear();

/** Gives each match as the index of a child at each step down from the document. */
export function searchByXPath(query: string): number[][] {
  const found = document.evaluate(query, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE, null);
  const pathTo = (node: Node): number[] =>
    node.parentNode ? [...pathTo(node.parentNode), [...node.parentNode.childNodes].indexOf(node as ChildNode)] : [];
  const nodes = Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index) as Node);
  return nodes.map((node) => pathTo((node as Attr).ownerElement ?? node));
}
