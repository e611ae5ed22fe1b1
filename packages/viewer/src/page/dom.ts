/** Strings among the children become text, never markup. */
export function html(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(text: string, onClick: () => void, className = ""): HTMLElement {
  const element = html("button", className, text);
  element.title = text;
  element.addEventListener("click", onClick);
  return element;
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
