import { showCount } from "ringleader/internal/core";
import { type Figure, framed } from "../draw/svg.js";
import { clipped, inReadingOrder } from "../draw/text.js";

/** Strings among the children become text, never markup. */
export function html(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.map((child) => (typeof child === "string" ? inReadingOrder(child) : child)));
  return element;
}

/** With a tooltip, since the element may have no room for all of it. */
export function setText(element: HTMLElement, text: string): void {
  element.textContent = element.title = inReadingOrder(text);
}

export function setFigure(element: HTMLElement, figure: Figure): void {
  element.innerHTML = framed(figure).markup;
}

/** A long text is cut, and opens on a click. */
export function expandable(text: string, most = 160): Node | string {
  const cut = clipped(text, most);
  return cut === text
    ? text
    : html("details", "long", html("summary", "", html("span", "", cut)), html("div", "", text));
}

/** The second click of a double click would land on whatever has taken the first one's place. */
export function onSingleClick(element: HTMLElement, act: (click: MouseEvent) => void): void {
  element.addEventListener("click", (click) => click.detail > 1 || act(click));
}

export function button(text: string, onClick: () => void, className = ""): HTMLElement {
  const element = html("button", className);
  setText(element, text);
  onSingleClick(element, onClick);
  return element;
}

const LISTED_AT_A_TIME = 40;

/** The first of a long list's items, and a button that makes the next. */
export function inParts(count: number, itemAt: (index: number) => HTMLElement, first = 0): HTMLElement[] {
  const end = Math.min(count, first + LISTED_AT_A_TIME);
  const items = Array.from({ length: end - first }, (_, at) => itemAt(first + at));
  const more: HTMLElement = button(`and ${showCount(count - end)} more`, () =>
    more.replaceWith(...inParts(count, itemAt, end)),
  );
  return end < count ? [...items, more] : items;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Found {
  return root.querySelector(selector) as Found;
}

/** Pixels to a unit of the drawings, which thus grow with the page's text. */
export function drawingScale(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
}

export function download(name: string, type: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name.replace(/[^\p{L}\p{N}._-]+/gu, "-");
  link.click();
}
