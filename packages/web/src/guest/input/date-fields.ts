// Typing into date and time inputs, whose fields stand in the order of en-US.
import type { HTMLInputElementImpl } from '../forms/input.js';
import { host } from '../host.js';
import { pickValue } from './choosing.js';

/** The lowest and highest value of each field. `half` is 0 before noon and 1 after. */
const RANGES = {
  month: [1, 12],
  day: [1, 31],
  year: [1, 275_760],
  week: [1, 53],
  hour: [1, 12],
  minute: [0, 59],
  half: [0, 1],
};
type Field = keyof typeof RANGES;
type Values = Partial<Record<Field, number>>;

const FIELDS: Record<string, Field[] | undefined> = {
  date: ['month', 'day', 'year'],
  month: ['month', 'year'],
  week: ['week', 'year'],
  time: ['hour', 'minute', 'half'],
  'datetime-local': ['month', 'day', 'year', 'hour', 'minute', 'half'],
};

function parse(value: string): Values {
  const [, year, isWeek, second, day] = /^(\d{4,})-(W?)(\d\d)(?:-(\d\d))?/.exec(value) ?? [];
  const [, hour, minute] = /(\d\d):(\d\d)/.exec(value) ?? [];
  return {
    ...(year && { year: +year, [isWeek ? 'week' : 'month']: +second, day: +day }),
    ...(hour && { hour: +hour % 12 || 12, minute: +minute, half: +(+hour >= 12) }),
  };
}

function format(type: string, { year = 0, month, day, week, hour = 0, minute, half = 0 }: Values): string {
  const pad = (value = 0, width = 2) => `${value}`.padStart(width, '0');
  const time = `${pad((hour % 12) + half * 12)}:${pad(minute)}`;
  const date = `${pad(year, 4)}-${type === 'week' ? `W${pad(week)}` : pad(month)}${type.startsWith('date') ? `-${pad(day)}` : ''}`;
  return type === 'time' ? time : type === 'datetime-local' ? `${date}T${time}` : date;
}

export class DateFields {
  private index = 0;
  private digits = '';
  private values: Values = {};
  /** The value that `values` stand for, to notice that a script has set another. */
  private shown: string | undefined;

  private constructor(private readonly input: HTMLInputElementImpl) {}

  static of(input: HTMLInputElementImpl): DateFields | undefined {
    return FIELDS[host.inputType(input.nodeId)] && input.sameObject('dateFields', () => new DateFields(input));
  }

  /** False if there is no field that way. */
  move(by: number): boolean {
    const exists = this.fields[this.index + by] !== undefined;
    if (exists) this.index += by;
    this.digits = '';
    return exists;
  }

  rewind(): void {
    this.move(-this.index);
  }

  clear(): void {
    this.digits = '';
    this.set(undefined);
  }

  step(by: number): void {
    const [lowest, highest] = RANGES[this.fields[this.index]];
    const next = (this.read()[this.fields[this.index]] ?? (by > 0 ? highest : lowest)) + by;
    this.set(next > highest ? lowest : next < lowest ? highest : next);
  }

  type(letter: string): void {
    const field = this.fields[this.index];
    if (field === 'half' && /[ap]/i.test(letter)) this.set(+/p/i.test(letter));
    if (field === 'half' || !/\d/.test(letter)) return;
    const [lowest, highest] = RANGES[field];
    this.digits += letter;
    const typed = +this.digits;
    this.set(typed < lowest ? undefined : field === 'hour' ? typed % 12 || 12 : Math.min(typed, highest));
    if (this.digits.length === `${highest}`.length || typed * 10 > highest) this.move(1);
  }

  private get fields(): Field[] {
    return FIELDS[this.input.type] as Field[];
  }

  private read(): Values {
    if (this.shown !== this.input.value) this.values = parse(this.input.value);
    return this.values;
  }

  private set(value: number | undefined): void {
    const { input, fields } = this;
    const values = { ...this.read(), [fields[this.index]]: value };
    pickValue(input, fields.every((field) => values[field] !== undefined) ? format(input.type, values) : '');
    this.values = values;
    this.shown = input.value;
  }
}
