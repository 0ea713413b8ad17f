import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';

const FIELDS = `name honorific-(prefix|suffix) (given|additional|family)-name nickname username (new|current)-password
  one-time-code organization(-title)? street-address address-line[1-3] address-level[1-4] country(-name)? postal-code
  cc-(name|(given|additional|family)-name|number|exp(-month|-year)?|csc|type) transaction-(currency|amount) language
  bday(-day|-month|-year)? sex url photo`.replace(/\s+/g, '|');
const CONTACT_FIELDS = 'tel(-(country-code|national|area-code|local(-prefix|-suffix)?|extension))?|email|impp';
const DETAILS = `(section-\\S* )?((shipping|billing) )?(${FIELDS}|((home|work|mobile|fax|pager) )?(${CONTACT_FIELDS}))`;
const AUTOFILL = new RegExp(`^(${DETAILS}( webauthn)?|webauthn)$`);

/** @idl HTMLInputElement HTMLSelectElement HTMLTextAreaElement */
export class Autofill extends HTMLElementImpl {
  /** https://html.spec.whatwg.org/#idl-exposed-autofill-value */
  get autocomplete(): string {
    const value = (this.attribute('autocomplete') ?? '').trim().toLowerCase().replace(/\s+/g, ' ');
    const isSwitch = (value === 'on' || value === 'off') && host.inputType(this.nodeId) !== 'hidden';
    return isSwitch || AUTOFILL.test(value) ? value : '';
  }

  set autocomplete(value: string) {
    this.setOrRemove('autocomplete', value);
  }
}
