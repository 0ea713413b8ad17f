// https://fetch.spec.whatwg.org/#terminology-headers. The host applies the same rules to what the guest sends.
export const isToken = (text: string): boolean => /^[!#$%&'*+.^_`|~\w-]+$/.test(text);
export const normalizeValue = (value: string): string => value.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
export const isHeaderValue = (value: string): boolean => !/[\0\r\n]/.test(value);
export const isForbiddenMethod = (method: string): boolean => /^(connect|trace|track)$/i.test(method);

export const normalizeMethod = (method: string): string =>
  /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;

const FORBIDDEN =
  /^(accept-(charset|encoding)|access-control-request-(headers|method)|connection|content-length|cookie2?|date|dnt|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|via|(proxy|sec)-.*)$/i;

export function isForbiddenRequestHeader(name: string, value: string): boolean {
  if (FORBIDDEN.test(name)) return true;
  const overridesMethod = /^x-(http-method(-override)?|method-override)$/i.test(name);
  return overridesMethod && value.split(',').some((method) => isForbiddenMethod(method.trim()));
}

/** https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header */
export function isNoCorsSafe(name: string, value: string): boolean {
  if (value.length > 128) return false;
  if (/^(accept|content)-language$/i.test(name)) return /^[\da-z *,.;=-]*$/i.test(value);
  if (/[^\t -~\x80-\xff]|["():<>?@[\\\]{}]/.test(value)) return false;
  if (name.toLowerCase() !== 'content-type') return name.toLowerCase() === 'accept';
  return /^(application\/x-www-form-urlencoded|multipart\/form-data|text\/plain)\s*(;|$)/i.test(value);
}
