import { html } from "lit";
import type { PurposeInfo, Wording } from "../../types.js";
import { findCrawler } from "../catalogue.js";
import { isPath, type LabelKey, type Part, type Values } from "../labels.js";
import type { Session } from "../state/session.js";

const isolated = (parts: readonly Part[]) =>
  parts.map((part) =>
    typeof part === "string" ? part : html`<bdi dir=${isPath(part.value) ? "ltr" : "auto"}>${part.value}</bdi>`,
  );

/** A label as content. `session.t` gives the plain text that an attribute needs. */
export const say = ({ wording }: Session, key: LabelKey, values?: Values): unknown =>
  isolated(wording.parts(key, values));

export const paragraph = (session: Session, key: LabelKey, values?: Values): unknown =>
  html`<p>${say(session, key, values)}</p>`;

/** The core's English puts its values in quotes. */
const quoting = (sentence: string): Part[] =>
  sentence.split(/("(?:\\.|[^"\\])*")/).map((value, index) => (index % 2 ? { value } : value));

/** The core's warnings and notes start in lower case, as on a command line. So do names such as bingbot. */
const capitalised = (text: string): string =>
  findCrawler(text.split(" ", 1)[0] ?? "") ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** A problem, finding, note or reason: in the widget's own words where it has them, or else in the core's. */
export const sayCore = (session: Session, wording: Wording, english: string): unknown =>
  isolated(session.wording.coreParts(wording) ?? quoting(capitalised(english)));

export const purposeTitle = ({ wording }: Session, { name, label }: Pick<PurposeInfo, "name" | "label">): string =>
  wording.catalogue(`purpose.${name}.title`, capitalised(label));

/** A crawler's note, or its operator where that is no name. */
export const aboutCrawler = ({ wording }: Session, english: string): string =>
  wording.catalogue(`about.${english}`, english);
