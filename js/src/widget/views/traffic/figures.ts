import type { Wording } from "../../labels.js";
import { rememberLast } from "../../remember.js";

const UNITS = ["kilobyte", "megabyte", "gigabyte", "terabyte"];

/** Numbers, sizes and dates in the page's language. */
export const figuresIn = rememberLast(({ locale, labels }: Wording) => {
  const rightToLeft = labels.dir === "rtl";
  // Hebrew has English's units, and Intl would write "kB1".
  const sizeLocale = rightToLeft ? "en" : locale;
  const sizes = UNITS.map(
    (unit) => new Intl.NumberFormat(sizeLocale, { style: "unit", unit, maximumFractionDigits: 1 }),
  );
  const shares = new Intl.NumberFormat(locale, { style: "percent", maximumSignificantDigits: 2 });
  const days = new Intl.DateTimeFormat(locale, { timeZone: "UTC", dateStyle: "medium" });
  const times = new Intl.DateTimeFormat(locale, { timeZone: "UTC", dateStyle: "medium", timeStyle: "short" });
  return {
    number: new Intl.NumberFormat(locale).format,
    size(bytes: number): string {
      const unit = UNITS.findLastIndex((_, index) => index === 0 || bytes >= 1000 ** (index + 1));
      const size = sizes[unit]?.format(bytes / 1000 ** (unit + 1)) ?? "";
      return rightToLeft ? `\u2068${size}\u2069` : size;
    },
    share(part: number, whole: number): string {
      const share = part / (whole || 1);
      return share > 0 && share < 0.001 ? `<${shares.format(0.001)}` : shares.format(share);
    },
    date: (time: string, withHour = false) => (withHour ? times : days).format(new Date(time)),
    /** The days from one time to another, or empty if the log has no times. */
    span: ({ first, last }: { first: string; last: string }) =>
      first && days.formatRange(new Date(first), new Date(last)),
  };
});

export const about = (approximate: boolean | undefined): string => (approximate ? "~" : "");

export const sum = <T>(list: readonly T[], count: (entry: T) => number): number =>
  list.reduce((total, entry) => total + count(entry), 0);

/** Those for which `count` is not zero, the highest first. */
export const ranked = <T>(list: readonly T[], count: (entry: T) => number): T[] =>
  list.filter(count).sort((a, b) => count(b) - count(a));
