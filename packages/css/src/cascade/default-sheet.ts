const BUTTON_INPUTS = 'input[type=button], input[type=submit], input[type=reset]';
const LISTS = ':is(dir, dl, menu, ol, ul)';

/** https://html.spec.whatwg.org/#rendering, with the sizes that Chromium gives to controls. */
export const DEFAULT_SHEET = `
@namespace "http://www.w3.org/1999/xhtml";
@namespace s "http://www.w3.org/2000/svg";
@namespace m "http://www.w3.org/1998/Math/MathML";
area, base, basefont, datalist, head, link, meta, noembed, noframes, param, rp, script, style, template, title { display: none }
html, body, address, blockquote, center, div, figure, figcaption, footer, form, header, hr, legend, listing, main, p,
plaintext, pre, search, xmp, article, aside, h1, h2, h3, h4, h5, h6, hgroup, nav, section, dir, dd, dl, dt, menu, ol, ul,
fieldset, details, summary, optgroup, option, frame { display: block }
slot { display: contents }
body { margin: 8px }
p, dl, dir, menu, ol, ul, blockquote, figure, listing, plaintext, pre, xmp { margin-block: 1em }
blockquote, figure { margin-inline: 40px }
center { text-align: -webkit-center }
h1 { font-size: 2em; margin-block: .67em }
h2 { font-size: 1.5em; margin-block: .83em }
h3 { font-size: 1.17em; margin-block: 1em }
h4 { margin-block: 1.33em }
h5 { font-size: .83em; margin-block: 1.67em }
h6 { font-size: .67em; margin-block: 2.33em }
h1, h2, h3, h4, h5, h6, th { font-weight: bold }
b, strong, optgroup { font-weight: bolder }
address, cite, dfn, em, i, var { font-style: italic }
code, kbd, samp, tt, listing, plaintext, pre, xmp { font-family: monospace }
listing, plaintext, pre, xmp { white-space: pre }
nobr { white-space: nowrap }
big { font-size: larger }
small, sub, sup { font-size: smaller }
sub { vertical-align: sub }
sup { vertical-align: super }
u, ins { text-decoration: underline }
s, strike, del { text-decoration: line-through }
mark { background-color: mark; color: marktext }
a:any-link { color: -webkit-link; text-decoration: underline; cursor: pointer }
q::before { content: open-quote }
q::after { content: close-quote }
ruby { display: ruby }
rt { display: ruby-text; font-size: 50%; line-height: normal }
bdi, output { unicode-bidi: isolate }
bdo { unicode-bidi: isolate-override }
bdi:dir(ltr) { direction: ltr }
bdi:dir(rtl) { direction: rtl }
hr { margin-block: .5em; margin-inline: auto; border-style: inset; border-width: 1px; overflow: hidden; color: gray }
dd { margin-inline-start: 40px }
dir, menu, ol, ul { padding-inline-start: 40px; counter-reset: list-item }
li { display: list-item; text-align: -webkit-match-parent }
dir, menu, ul { list-style-type: disc }
ol { list-style-type: decimal }
${LISTS} ul, ${LISTS} ol, ${LISTS} menu, ${LISTS} dl { margin-block: 0 }
:is(menu, ol, ul) ul { list-style-type: circle }
:is(menu, ol, ul) :is(menu, ol, ul) ul { list-style-type: square }
details > summary:first-of-type { display: list-item; list-style-type: disclosure-closed; list-style-position: inside }
details[open] > summary:first-of-type { list-style-type: disclosure-open }
details:not([open])::details-content { content-visibility: hidden }
frameset { display: grid; grid: minmax(0, 1fr) / minmax(0, 1fr); height: 100vh }
frameset > frameset, frame { width: 100%; height: 100% }
::marker { white-space: pre; text-transform: none }
table { display: table; box-sizing: border-box; border-spacing: 2px; border-collapse: separate; text-indent: 0; border-color: gray }
caption { display: table-caption; text-align: -webkit-center }
colgroup { display: table-column-group }
col { display: table-column }
thead { display: table-header-group; vertical-align: middle }
tbody { display: table-row-group; vertical-align: middle }
tfoot { display: table-footer-group; vertical-align: middle }
tr { display: table-row; vertical-align: inherit }
table > tr { vertical-align: middle }
td, th { display: table-cell; vertical-align: inherit; padding: 1px }
th { text-align: -internal-center }
:is(table, thead, tbody, tfoot, tr) > form { display: none !important }
img, video, canvas { overflow: clip }
img[sizes=auto i], img[sizes^="auto," i] { contain: size !important; contain-intrinsic-size: 300px 150px }
iframe, embed, object { overflow: clip !important }
iframe { border: 2px inset }
video { object-fit: contain }
audio { width: 300px; height: 54px }
audio:not([controls]) { display: none !important }
marquee { display: inline-block; width: stretch; overflow: hidden; white-space: nowrap }
fieldset { margin: 0 2px; padding: .35em .75em .625em; border: 2px groove; min-width: min-content }
legend { padding: 0 2px }
label { cursor: default }
input, select, textarea, button {
  display: inline-block; font: 13.3333px Arial; letter-spacing: normal; word-spacing: normal; text-transform: none;
  text-indent: 0; text-align: start; appearance: auto; cursor: default; color: fieldtext
}
input { padding-block: 1px; padding-inline: 2px; border: 2px inset #767676; overflow: clip; cursor: text; background-color: field }
input[type=search] { box-sizing: border-box }
input[type=hidden] { display: none !important; padding: 0; border: none }
button, ${BUTTON_INPUTS} {
  padding-block: 1px; padding-inline: 6px; border: 2px outset buttonborder; box-sizing: border-box; text-align: center; cursor: default;
  background-color: buttonface
}
${BUTTON_INPUTS}, input[type=file] { white-space: pre }
input[type=checkbox], input[type=radio], input[type=file], input[type=image], input[type=range] {
  padding: 0; border: none; cursor: default; background-color: transparent
}
input[type=checkbox] { margin: 3px 3px 3px 4px; box-sizing: border-box }
input[type=radio] { margin: 3px 3px 0 5px; box-sizing: border-box }
input[type=checkbox], input[type=radio], input[type=range] { overflow: visible }
input[type=range] { margin: 2px }
input[type=image] { cursor: pointer }
input[type=color] { width: 50px; height: 27px; border: 1px solid; box-sizing: border-box; cursor: default }
input[type=date], input[type=time], input[type=datetime-local], input[type=month], input[type=week] {
  padding: 0 0 0 1px; font-family: monospace; cursor: default
}
textarea {
  padding: 2px; border: 1px solid #767676; font-family: monospace; white-space: pre-wrap; overflow-wrap: break-word;
  overflow: auto; cursor: text; background-color: field
}
select { border: 1px solid #767676; box-sizing: border-box; white-space: pre; overflow: clip; background-color: buttonface }
select[multiple], select[size]:not([size="1"], [size="0"]) { overflow: hidden scroll; vertical-align: text-bottom }
option { padding: 0 2px 1px; min-height: 1.2em; white-space: nowrap; font-weight: normal }
progress, meter { display: inline-block; box-sizing: border-box; width: 10em; height: 1em; vertical-align: -.2em; appearance: auto }
meter { width: 5em }
dialog {
  position: absolute; left: 0; right: 0; width: fit-content; height: fit-content; margin: auto; padding: 1em;
  border: solid; display: none; background-color: canvas; color: canvastext
}
dialog[open] { display: block }
dialog:modal {
  position: fixed; top: 0; bottom: 0; overflow: auto; max-width: calc(100% - 6px - 2em);
  max-height: calc(100% - 6px - 2em); visibility: visible; interactivity: auto
}
[popover] {
  position: fixed; inset: 0; width: fit-content; height: fit-content; margin: auto; padding: .25em; border: solid;
  overflow: auto; background-color: canvas; color: canvastext
}
[popover]:not(:popover-open, dialog[open]) { display: none }
dialog:popover-open { display: block }
[inert] { interactivity: inert }
s|svg:not(:root) { overflow: hidden }
s|text, s|foreignObject { display: block }
s|foreignObject { width: 0; height: 0; overflow: hidden }
s|title, s|desc, s|metadata, s|style, s|script { display: none }
m|math { display: math }
m|math[display=block] { display: block; text-align: center }
m|annotation, m|annotation-xml { display: none }
`;

export const QUIRKS_SHEET = `
@namespace "http://www.w3.org/1999/xhtml";
table { font-weight: initial; font-style: initial; font-size: initial; line-height: initial; white-space: initial; text-align: initial }
form { margin-bottom: 1em }
input:not([type=image]), textarea { box-sizing: border-box }
img[align=left] { margin-right: 3px }
img[align=right] { margin-left: 3px }
li { list-style-position: inside }
:is(dir, menu, ol, ul) li { list-style-position: unset }
`;
