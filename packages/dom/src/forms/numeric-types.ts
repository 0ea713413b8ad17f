import type { Dom } from '../dom.js';
import type { NodeId } from '../node.js';
import { inputType } from './controls.js';

const DAY = 86_400_000;

/** How an input type with an order turns text into a number and back. */
export interface NumericType {
  /** NaN for text that is not valid. */
  parse(text: string): number;
  format(value: number): string;
  readonly stepScale: number;
  readonly defaultStep: number;
}

/** https://html.spec.whatwg.org/#valid-floating-point-number */
function parseNumber(text: string): number {
  const value = /^-?(\d+|\d*\.\d+)([eE][-+]?\d+)?$/.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value + 0 : Number.NaN;
}

function midnight(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return year > 0 && date.getUTCMonth() === month - 1 ? date.getTime() : Number.NaN;
}

function parseDate(text: string): number {
  const match = /^(\d{4,})-(\d\d)-(\d\d)$/.exec(text);
  return match ? midnight(Number(match[1]), Number(match[2]), Number(match[3])) : Number.NaN;
}

function parseTime(text: string): number {
  const match = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))?$/.exec(text);
  if (!match) return Number.NaN;
  return (Number(match[1]) * 60 + Number(match[2])) * 60_000 + Math.round(Number(match[3] ?? 0) * 1000);
}

const pad = (value: number, width = 2) => String(value).padStart(width, '0');

function formatDate(value: number): string {
  const date = new Date(value);
  if (!(date.getUTCFullYear() > 0)) return '';
  return `${pad(date.getUTCFullYear(), 4)}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`;
}

function formatTime(value: number): string {
  const clock = new Date(((value % DAY) + DAY) % DAY).toISOString().slice(11, 23);
  return clock.replace(/(:00)?\.000$/, '').replace(/(\.\d+?)0+$/, '$1');
}

/** The Monday of a year's first week, which is the week of 4 January. */
function firstMonday(year: number): number {
  const fourth = midnight(year, 1, 4);
  return fourth - ((new Date(fourth).getUTCDay() + 6) % 7) * DAY;
}

function parseWeek(text: string): number {
  const match = /^(\d{4,})-W(\d\d)$/.exec(text);
  if (!match || match[2] === '00') return Number.NaN;
  const monday = firstMonday(Number(match[1])) + (Number(match[2]) - 1) * 7 * DAY;
  return monday < firstMonday(Number(match[1]) + 1) ? monday : Number.NaN;
}

function formatWeek(value: number): string {
  const calendarYear = new Date(value).getUTCFullYear();
  const year = [calendarYear + 1, calendarYear, calendarYear - 1].find((each) => firstMonday(each) <= value);
  return year ? `${pad(year, 4)}-W${pad(Math.floor((value - firstMonday(year)) / (7 * DAY)) + 1)}` : '';
}

const number: NumericType = { parse: parseNumber, format: String, stepScale: 1, defaultStep: 1 };

export const NUMERIC_TYPES: Readonly<Record<string, NumericType | undefined>> = {
  number,
  range: number,
  date: { parse: parseDate, format: formatDate, stepScale: DAY, defaultStep: 1 },
  week: { parse: parseWeek, format: formatWeek, stepScale: 7 * DAY, defaultStep: 1 },
  time: { parse: parseTime, format: formatTime, stepScale: 1000, defaultStep: 60 },
  month: {
    parse(text) {
      const date = new Date(parseDate(`${text}-01`));
      return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
    },
    format: (value) => formatDate(Date.UTC(1970, value)).slice(0, -3),
    stepScale: 1,
    defaultStep: 1,
  },
  'datetime-local': {
    parse(text) {
      const parts = text.split(/[T ]/);
      return parts.length === 2 ? parseDate(parts[0]) + parseTime(parts[1]) : Number.NaN;
    },
    format: (value) => formatDate(value) && `${formatDate(value)}T${formatTime(value)}`,
    stepScale: 1000,
    defaultStep: 60,
  },
};

/** An input's `min`, `max` and `step` as numbers, each NaN where there is none. */
export interface StepRange {
  readonly minimum: number;
  readonly maximum: number;
  readonly step: number;
  readonly stepBase: number;
}

export function stepRange(dom: Dom, input: NodeId, numeric: NumericType): StepRange {
  const type = inputType(dom, input);
  const read = (name: string, fallback: number) => {
    const value = numeric.parse(dom.attribute(input, name) ?? '');
    return Number.isNaN(value) ? fallback : value;
  };
  const minimum = read('min', type === 'range' ? 0 : Number.NaN);
  const maximum = type === 'range' ? Math.max(minimum, read('max', 100)) : read('max', Number.NaN);
  const stepText = dom.attribute(input, 'step') ?? '';
  const given = parseNumber(stepText);
  const step =
    stepText.toLowerCase() === 'any' ? Number.NaN : (given > 0 ? given : numeric.defaultStep) * numeric.stepScale;
  return { minimum, maximum, step, stepBase: read('min', read('value', type === 'week' ? -3 * DAY : 0)) };
}

/** The allowed value that `round` picks, free of the noise that binary fractions add to decimal steps. */
export function snapToStep({ step, stepBase }: StepRange, value: number, round: (steps: number) => number): number {
  if (Number.isNaN(step)) return value;
  const clean = (noisy: number) => Number(noisy.toPrecision(15));
  return clean(stepBase + round(Number(((value - stepBase) / step).toFixed(9))) * step);
}
