/**
 * Whether a top document's response is a PDF to show. Servers often give no better type than that of any bytes, and
 * then the name decides. What a page hands out as a file stays one.
 */
export function isPdfToShow(type: string, disposition: string, url: string, isByUser: boolean): boolean {
  const isVague = /^\s*(application|binary)\/(octet-stream|(x-|force-)?download)\s*(;|$)/i.test(type);
  if (isVague)
    return isByUser && (/\.pdf"?\s*(;|$)/i.test(disposition) || /\.pdf$/i.test(URL.parse(url)?.pathname ?? ''));
  return /^\s*application\/(x-)?pdf\s*(;|$)/i.test(type) && (isByUser || !/^\s*attachment/i.test(disposition));
}
