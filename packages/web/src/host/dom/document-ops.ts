import { asciiLowerCase, bodyOf, HTML_NS, headOf, State, titleElement, titleOf } from '@lb/dom';
import {
  boolean,
  document,
  element,
  fail,
  node,
  nodeOrNone,
  nullable,
  oneOf,
  op,
  packNodes,
  string,
} from '../bridge/op.js';
import { checkName, validateAndExtract } from './names.js';

export const documentOps = {
  createDocument: op([string, string], ({ dom }, contentType, url) =>
    dom.createDocument({ contentType, url, isHtml: contentType === 'text/html' }),
  ),
  createElement: op([document, string], ({ dom }, owner, written) => {
    const { isHtml, contentType } = dom.document(owner);
    const local = checkName('element', isHtml ? asciiLowerCase(written) : written);
    return dom.createElement(
      owner,
      dom.names.get(local, isHtml || contentType === 'application/xhtml+xml' ? HTML_NS : null),
    );
  }),
  createElementNS: op([document, nullable(string), string], ({ dom }, owner, namespace, qualified) =>
    dom.createElement(owner, validateAndExtract(dom, namespace, qualified, 'element')),
  ),
  createText: op([document, string], ({ dom }, owner, data) => dom.createText(owner, data)),
  createComment: op([document, string], ({ dom }, owner, data) => dom.createComment(owner, data)),
  createFragment: op([document], ({ dom }, owner) => dom.createFragment(owner)),
  createCdataSection: op([document, string], ({ dom }, owner, data) => {
    if (dom.document(owner).isHtml) fail('NotSupportedError', 'An HTML document cannot have CDATA sections.');
    if (data.includes(']]>')) fail('InvalidCharacterError', "A CDATA section cannot contain ']]>'.");
    return dom.createCdataSection(owner, data);
  }),
  createProcessingInstruction: op([document, string, string], ({ dom }, owner, target, data) => {
    if (data.includes('?>')) fail('InvalidCharacterError', "A processing instruction cannot contain '?>'.");
    return dom.createProcessingInstruction(owner, checkName('target', target), data);
  }),
  createDoctype: op([document, string, string, string], ({ dom }, owner, name, publicId, systemId) =>
    dom.createDoctype(owner, { name: checkName('doctype', name), publicId, systemId }),
  ),
  doctypeField: op([node, oneOf('name', 'publicId', 'systemId')], ({ dom }, id, field) => dom.doctype(id)[field]),

  documentField: op(
    [node, oneOf('url', 'contentType', 'encoding', 'mode')],
    ({ dom }, id, field) => dom.document(id)[field],
  ),
  documentFlag: op([node, oneOf('isHtml', 'scripting', 'designMode')], ({ dom }, id, flag) => dom.document(id)[flag]),
  setDesignMode: op([document, boolean], ({ dom }, id, on) => {
    dom.document(id).designMode = on;
  }),
  head: op([document], ({ dom }, id) => headOf(dom, id)),
  body: op([document], ({ dom }, id) => bodyOf(dom, id)),
  title: op([document], ({ dom }, id) => titleOf(dom, id)),
  titleElement: op([document], ({ dom }, id) => titleElement(dom, id)),
  topLayer: op([node], ({ dom }, id) => packNodes(dom.document(id).topLayer)),
  /** Puts an element on top of the top layer, or takes it out. */
  setInTopLayer: op([element, oneOf('Modal', 'PopoverOpen'), boolean, nodeOrNone], ({ dom }, id, bit, on, invoker) => {
    const record = dom.document(id);
    if (on && invoker) record.implicitAnchors = (record.implicitAnchors ?? new Map()).set(id, invoker);
    else record.implicitAnchors?.delete(id);
    record.topLayer = [...record.topLayer.filter((other) => other !== id), ...(on ? [id] : [])];
    dom.setState(id, State[bit], on);
  }),
};
